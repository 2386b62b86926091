package dev.prepage.store.pages;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.prepage.model.PrepageException;
import dev.prepage.store.layout.Fetcher;
import dev.prepage.store.redis.Redis;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Fetches the nodes that changes are looked up in, with no cache of its own. */
record DirectFetcher(Redis redis) implements Fetcher {
  @Override
  public <T> CompletableFuture<Optional<T>> find(String key, Decoder<T> decoder) {
    return completedFuture(key.getBytes(UTF_8))
        .thenCompose(redis.commands()::get)
        .thenApply(stored -> Optional.ofNullable(stored).map(decoder::decode));
  }

  @Override
  public <T> CompletableFuture<T> missing(String key) {
    return CompletableFuture.failedFuture(
        PrepageException.failed("Redis has lost the key \"" + key + "\": build the listing again"));
  }
}
