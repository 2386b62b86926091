package dev.prepage.reader;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.prepage.store.redis.Redis;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Fetches stored documents. A key that Redis does not have gives null. */
final class Documents {
  private final Redis redis;
  private final @Nullable LocalCache cache;

  Documents(Redis redis, @Nullable LocalCache cache) {
    this.redis = redis;
    this.cache = cache;
  }

  /** For a generation's keys, whose values never change. */
  CompletableFuture<byte @Nullable []> immutable(String key) {
    return cache == null ? latest(key) : cache.get(key, this::latest);
  }

  CompletableFuture<byte @Nullable []> latest(String key) {
    try {
      return redis
          .commands()
          .get(key.getBytes(UTF_8))
          .toCompletableFuture()
          .exceptionally(
              failure -> {
                throw redis.explain(failure);
              });
    } catch (RuntimeException rejected) {
      return CompletableFuture.failedFuture(redis.explain(rejected));
    }
  }
}
