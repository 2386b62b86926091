package dev.prepage.store.pages;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.prepage.model.PrepageException;
import dev.prepage.model.json.JsonText;
import dev.prepage.store.layout.Fetcher;
import dev.prepage.store.redis.Redis;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** Fetches the nodes that changes are looked up in, and keeps those of the last few batches. */
final class RecentNodes implements Fetcher {
  private static final long MOST_BYTES = 16 << 20;

  private final Redis redis;
  private final Map<String, CompletableFuture<?>> nodes = new ConcurrentHashMap<>();
  private final AtomicLong bytes = new AtomicLong();

  RecentNodes(Redis redis) {
    this.redis = redis;
  }

  @Override
  @SuppressWarnings("unchecked") // A key always comes with the same decoder.
  public <T> CompletableFuture<Optional<T>> find(String key, Decoder<T> decoder) {
    var node = new CompletableFuture<Optional<T>>();
    CompletableFuture<?> known = nodes.putIfAbsent(key, node);
    if (known != null) {
      return (CompletableFuture<Optional<T>>) known;
    }
    var unused =
        completedFuture(key.getBytes(UTF_8))
            .thenCompose(redis.commands()::get)
            .thenApply(stored -> Optional.ofNullable(stored).map(value -> decode(value, decoder)))
            .whenComplete(
                (found, failure) -> {
                  if (failure != null || found.isEmpty()) {
                    nodes.remove(key);
                  }
                  if (failure == null) {
                    node.complete(found);
                  } else {
                    node.completeExceptionally(failure);
                  }
                });
    return node;
  }

  @Override
  public <T> CompletableFuture<T> missing(String key) {
    return CompletableFuture.failedFuture(
        PrepageException.failed(
            "Redis has lost the key " + JsonText.excerpt(key) + ": build the listing again"));
  }

  private <T> T decode(byte[] stored, Decoder<T> decoder) {
    T decoded = decoder.decode(stored);
    if (bytes.addAndGet(decoder.bytesOf(stored, decoded)) > MOST_BYTES) {
      bytes.set(0);
      nodes.clear();
    }
    return decoded;
  }
}
