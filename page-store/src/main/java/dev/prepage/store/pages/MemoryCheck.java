package dev.prepage.store.pages;

import dev.prepage.model.PrepageException;
import dev.prepage.model.page.GenerationMeta;
import dev.prepage.store.redis.Redis;
import dev.prepage.store.redis.RedisNode;
import io.lettuce.core.cluster.SlotHash;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Whether new generations fit under {@code maxmemory}, or without one in the machine's memory. An
 * evicting Redis would drop live pages.
 */
final class MemoryCheck {
  static final String ADVICE = "Raise maxmemory, or store less with --fields or --limit";

  /** The allocator rounds a value up by at most a quarter. */
  private static final double ROUNDING = 1.25;

  /** Redis's bookkeeping for a key, with its generation id and page number. */
  private static final int KEY_BYTES = 128;

  /** A group's rows in both copies of the directory. The meta's bytes count its values. */
  private static final int GROUP_BYTES = 128;

  /** The buffers of the writers' connections count as used memory too. */
  private static final int CONNECTION_BYTES = 256 << 10;

  private MemoryCheck() {}

  static void check(Redis redis, String prefix, List<GenerationMeta> planned) {
    long keys = 0;
    double bytes = 0;
    for (GenerationMeta meta : planned) {
      long count = Footprint.keyCount(meta);
      keys += count;
      bytes +=
          meta.bytes() * ROUNDING
              + count * (KEY_BYTES + prefix.length() + meta.listing().length())
              + meta.totalGroups() * GROUP_BYTES;
    }
    if (keys > 0) {
      for (RedisNode primary : redis.primaries()) {
        check(primary, (long) (bytes * share(primary, keys)) + CONNECTION_BYTES);
      }
    }
  }

  private static void check(RedisNode primary, long needed) {
    Map<String, String> memory = primary.info("memory");
    boolean capped = figure(memory, "maxmemory") > 0;
    long limit = figure(memory, capped ? "maxmemory" : "total_system_memory");
    long used = figure(memory, "used_memory") - figure(memory, "mem_not_counted_for_evict");
    if (limit > 0 && used + needed > limit) {
      throw PrepageException.refused(
          String.format(
              Locale.ROOT,
              "no room in Redis at %s: the new pages need about %s, and %s of its %s of %s is in use. %s",
              primary.name(),
              megabytes(needed),
              megabytes(used),
              capped ? "maxmemory" : "machine's memory",
              megabytes(limit),
              capped ? ADVICE : "Add memory, or store less with --fields or --limit"));
    }
  }

  /** The node's share of the slots, and three standard deviations: few keys spread unevenly. */
  private static double share(RedisNode primary, long keys) {
    double slots =
        IntStream.range(0, SlotHash.SLOT_COUNT).filter(primary::owns).count()
            / (double) SlotHash.SLOT_COUNT;
    return Math.min(1, slots + 3 * Math.sqrt(slots * (1 - slots) / keys));
  }

  /** A figure of INFO. Managed services leave some out, and those count as zero. */
  static long figure(Map<String, String> info, String name) {
    return Long.parseLong(info.getOrDefault(name, "0"));
  }

  private static String megabytes(long bytes) {
    return String.format(Locale.ROOT, "%,.1f MB", bytes / (double) (1 << 20));
  }
}
