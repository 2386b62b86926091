package dev.prepage.reader;

import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Waits for requests that were sent together. */
final class Futures {
  private Futures() {}

  static <T> CompletableFuture<List<T>> all(List<CompletableFuture<T>> futures) {
    return CompletableFuture.allOf(futures.toArray(new CompletableFuture<?>[0]))
        .thenApply(done -> futures.stream().map(CompletableFuture::join).toList());
  }
}
