package dev.prepage.reader;

import java.util.concurrent.CompletableFuture;
import java.util.function.LongFunction;

/** Binary search in which each probe may have to wait for Redis. */
final class Search {
  private Search() {}

  /**
   * The first number from {@code low} that passes a test which all later ones pass too. The answer
   * is {@code high}, which is never tested, when none before it passes.
   */
  static CompletableFuture<Long> firstOrLast(
      long low, long high, LongFunction<CompletableFuture<Boolean>> test) {
    if (low >= high) {
      return CompletableFuture.completedFuture(low);
    }
    long middle = (low + high) >>> 1;
    return test.apply(middle)
        .thenCompose(
            passes ->
                passes ? firstOrLast(low, middle, test) : firstOrLast(middle + 1, high, test));
  }
}
