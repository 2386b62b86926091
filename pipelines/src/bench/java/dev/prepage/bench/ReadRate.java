package dev.prepage.bench;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.LongFunction;
import java.util.function.LongSupplier;
import java.util.stream.Stream;

/** Counts the pages a second that a way of reading manages with 64 reads in flight. */
final class ReadRate {
  private static final int IN_FLIGHT = 64;

  private final LongSupplier pages;
  private final LongFunction<CompletionStage<?>> read;
  private final long deadline;
  private final LongAdder finished = new LongAdder();

  private ReadRate(LongSupplier pages, LongFunction<CompletionStage<?>> read, long deadline) {
    this.pages = pages;
    this.read = read;
    this.deadline = deadline;
  }

  static double of(LongSupplier pages, LongFunction<CompletionStage<?>> read, Duration time) {
    long start = System.nanoTime();
    var rate = new ReadRate(pages, read, start + time.toNanos());
    var lanes = Stream.generate(CompletableFuture<Void>::new).limit(IN_FLIGHT).toList();
    lanes.forEach(rate::keepReading);
    lanes.forEach(CompletableFuture::join);
    return rate.finished.sum() * 1e9 / (System.nanoTime() - start);
  }

  static LongSupplier anyOf(long pages) {
    return () -> 1 + ThreadLocalRandom.current().nextLong(pages);
  }

  private void keepReading(CompletableFuture<Void> lane) {
    while (System.nanoTime() - deadline < 0) {
      CompletableFuture<?> page = read.apply(pages.getAsLong()).toCompletableFuture();
      if (!page.isDone() || page.isCompletedExceptionally()) {
        var unused =
            page.whenComplete(
                (result, failure) -> {
                  if (failure == null) {
                    finished.increment();
                    keepReading(lane);
                  } else {
                    lane.completeExceptionally(failure);
                  }
                });
        return;
      }
      finished.increment();
    }
    lane.complete(null);
  }
}
