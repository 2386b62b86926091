package dev.prepage.store.pages;

import dev.prepage.model.PrepageException;
import dev.prepage.store.redis.Redis;
import dev.prepage.store.redis.RedisNode;
import java.util.HashMap;
import java.util.Map;

/** Notices when Redis makes room for new pages by dropping keys, which may be live pages. */
final class EvictionWatch {
  private final Redis redis;
  private final Map<String, Long> evictedBefore = new HashMap<>();

  /** Starts counting now. */
  EvictionWatch(Redis redis) {
    this.redis = redis;
    redis.primaries().forEach(primary -> evictedBefore.put(primary.name(), evicted(primary)));
  }

  /** True also of a service that does not tell its policy. */
  boolean mayEvict() {
    return redis.primaries().stream()
        .anyMatch(primary -> !"noeviction".equals(primary.info("memory").get("maxmemory_policy")));
  }

  void check() {
    for (RedisNode primary : redis.primaries()) {
      long total = evicted(primary);
      long evicted = total - evictedBefore.computeIfAbsent(primary.name(), promoted -> total);
      if (evicted > 0) {
        throw PrepageException.refused(
            "no room in Redis at "
                + primary.name()
                + ": it evicted "
                + evicted
                + " keys during the write, and current pages may be among them. Raise maxmemory,"
                + " then build again");
      }
    }
  }

  private static long evicted(RedisNode primary) {
    return MemoryCheck.figure(primary.info("stats"), "evicted_keys");
  }
}
