package dev.prepage.reader;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import org.jspecify.annotations.Nullable;

/** The most used values, by key. A reader without a cache never loads Caffeine. */
final class LocalCache {
  private static final int BYTES_AROUND_A_VALUE = 256;

  private record CachedValue(Object value, int bytes) {}

  private final Cache<String, CachedValue> values;

  LocalCache(long bytes) {
    values =
        Caffeine.newBuilder()
            .maximumWeight(bytes)
            .<String, CachedValue>weigher(
                (key, kept) -> key.length() + kept.bytes() + BYTES_AROUND_A_VALUE)
            .executor(Runnable::run)
            .build();
  }

  @Nullable Object get(String key) {
    CachedValue kept = values.getIfPresent(key);
    return kept == null ? null : kept.value();
  }

  void put(String key, Object value, int bytes) {
    values.put(key, new CachedValue(value, bytes));
  }
}
