package dev.prepage.reader;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The most used documents, by Redis key. A reader without a cache never loads Caffeine. */
final class LocalCache {
  private static final int BYTES_AROUND_A_DOCUMENT = 128;

  private final Cache<String, byte[]> documents;

  LocalCache(long bytes) {
    documents =
        Caffeine.newBuilder()
            .maximumWeight(bytes)
            .<String, byte[]>weigher(
                (key, document) -> key.length() + document.length + BYTES_AROUND_A_DOCUMENT)
            .executor(Runnable::run)
            .build();
  }

  CompletableFuture<byte @Nullable []> get(
      String key, Function<String, CompletableFuture<byte @Nullable []>> fetch) {
    byte[] cached = documents.getIfPresent(key);
    if (cached != null) {
      return CompletableFuture.completedFuture(cached);
    }
    return fetch
        .apply(key)
        .thenApply(
            document -> {
              if (document != null) {
                documents.put(key, document);
              }
              return document;
            });
  }
}
