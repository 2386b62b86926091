package dev.prepage.store.pages;

import dev.prepage.model.PrepageException;
import dev.prepage.model.page.CompactTrees;
import dev.prepage.model.page.StoredMeta;
import dev.prepage.store.redis.Redis;
import dev.prepage.store.redis.RedisNode;
import io.lettuce.core.cluster.SlotHash;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Whether new generations fit into Redis. An evicting one would drop live pages to take them. */
final class MemoryCheck {
  private static final String STORE_LESS = ", or store less with --fields or --limit";

  /** The most that a primary may hold, and what messages call that figure. */
  private record Limit(String name, long bytes, String remedy) {}

  /** The allocator rounds a value up by at most a quarter. */
  private static final double ROUNDING = 1.25;

  /** Redis's bookkeeping for a key, with its generation id and page number. */
  private static final int KEY_BYTES = 128;

  /** A group's rows in both copies of the directory. The meta's bytes count its values. */
  private static final int GROUP_BYTES = 128;

  /** The buffers of the writers' connections count as used memory too. */
  private static final int CONNECTION_BYTES = 256 << 10;

  /** About what a stored node has. */
  private static final int NODE_BYTES = 1500;

  /** The spare memory is handed out in this many shares, since several writers work at once. */
  private static final int ALLOWANCES = 32;

  private MemoryCheck() {}

  static void check(Redis redis, String prefix, List<StoredMeta> planned) {
    long keys = 0;
    double bytes = 0;
    for (StoredMeta meta : planned) {
      keys += keysOf(meta);
      bytes += bytesOf(meta, prefix);
    }
    if (keys > 0) {
      for (RedisNode primary : redis.primaries()) {
        check(
            primary, redis.statedRoom(), (long) (bytes * share(primary, keys)) + CONNECTION_BYTES);
      }
    }
  }

  static double bytesOf(StoredMeta meta, String prefix) {
    CompactTrees trees = meta.trees();
    double values =
        trees == null
            ? meta.bytes() * ROUNDING + meta.totalGroups() * GROUP_BYTES
            : trees.writtenBytes() * ROUNDING;
    return values + keysOf(meta) * (KEY_BYTES + prefix.length() + meta.listing().length());
  }

  static long ofNode(ListingKeys keys, int bytes) {
    return (long) (bytes * ROUNDING) + KEY_BYTES + keys.prefix().length() + keys.listing().length();
  }

  /** How much one writer may write before it asks again. Refuses if the least does not fit. */
  static long allowance(Redis redis, long least) {
    long spare = Long.MAX_VALUE;
    for (RedisNode primary : redis.primaries()) {
      spare = Math.min(spare, check(primary, redis.statedRoom(), least + CONNECTION_BYTES));
    }
    return least + spare / ALLOWANCES;
  }

  private static long keysOf(StoredMeta meta) {
    CompactTrees trees = meta.trees();
    return Footprint.keyCount(meta) + (trees == null ? 0 : trees.writtenBytes() / NODE_BYTES);
  }

  /** Runs writes, of which one that Redis has no memory for is a refusal like this check's. */
  static <T> T writing(Supplier<T> writes) {
    try {
      return writes.get();
    } catch (PrepageException failure) {
      throw Redis.errorCode(failure).equals("OOM")
          ? PrepageException.refused(
              "no room in Redis: it reached its maxmemory during the write. Raise maxmemory"
                  + STORE_LESS)
          : failure;
    }
  }

  /** Returns how much is left over. */
  private static long check(RedisNode primary, OptionalLong stated, long needed) {
    Map<String, String> info = infoOf(primary);
    long used = usedBy(info);
    Optional<Limit> limit = limitOf(info, stated);
    if (limit.isPresent() && used + needed > limit.get().bytes()) {
      throw PrepageException.refused(
          String.format(
              Locale.ROOT,
              "no room in Redis at %s: the new pages need about %s, and %s of its %s of %s is in use. %s%s",
              primary.name(),
              megabytes(needed),
              megabytes(used),
              limit.get().name(),
              megabytes(limit.get().bytes()),
              limit.get().remedy() + STORE_LESS,
              stated.isPresent()
                  ? ""
                  : ". If it can hold more, say so in its URI, as in ?room=10GB"));
    }
    return limit.map(most -> most.bytes() - used - needed).orElse(Long.MAX_VALUE);
  }

  static boolean isNineTenthsFull(RedisNode primary, OptionalLong stated) {
    Map<String, String> info = infoOf(primary);
    return limitOf(info, stated).filter(most -> usedBy(info) >= most.bytes() * 0.9).isPresent();
  }

  private static Map<String, String> infoOf(RedisNode primary) {
    var info = new HashMap<>(primary.info("memory"));
    info.putAll(primary.info("persistence"));
    return info;
  }

  private static long usedBy(Map<String, String> info) {
    long inMemory = figure(info, "used_memory") - figure(info, "mem_not_counted_for_evict");
    return Math.max(inMemory, figure(info, "total_data_size"));
  }

  /** A service that keeps data on disk has a limit on that, and its maxmemory is only a cache. */
  private static Optional<Limit> limitOf(Map<String, String> info, OptionalLong stated) {
    return Stream.of(
            new Limit("stated room", stated.orElse(0), "Raise room= in its URI"),
            new Limit("max_data_size", figure(info, "max_data_size"), "Raise that limit"),
            new Limit("maxmemory", figure(info, "maxmemory"), "Raise maxmemory"),
            new Limit("machine's memory", figure(info, "total_system_memory"), "Add memory"))
        .filter(limit -> limit.bytes() > 0)
        .findFirst();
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

  static String megabytes(long bytes) {
    return String.format(Locale.ROOT, "%,.1f MB", bytes / (double) (1 << 20));
  }
}
