package dev.prepage.serve;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Supplier;

/**
 * Makes large reads take turns. The reader fetches in the order that it is asked, so a burst of
 * them would keep every small read waiting until it timed out. Thread-safe.
 */
final class LargeReads {
  private static final int SMALL_BYTES = 64 << 10;

  /** Enough to keep the connection to Redis busy. A larger read goes alone. */
  private static final int BYTES_AT_ONCE = 8 << 20;

  private record Waiting(long bytes, CompletableFuture<Boolean> admitted) {}

  private final UnsentBytes unsent;
  private final Duration patience;
  private final Executor workers;
  private final Queue<Waiting> queue = new ArrayDeque<>();
  private long reading;

  LargeReads(UnsentBytes unsent, Duration patience, Executor workers) {
    this.unsent = unsent;
    this.patience = patience;
    this.workers = workers;
  }

  /**
   * Fails with {@link Overloaded}, and reads nothing, if no turn comes or the answer has no room.
   */
  CompletableFuture<Reply> inTurn(long expectedBytes, Supplier<CompletableFuture<Reply>> read) {
    if (expectedBytes <= SMALL_BYTES) {
      return read.get();
    }
    return enqueue(expectedBytes)
        .completeOnTimeout(false, patience.toMillis(), MILLISECONDS)
        // On another thread, since a turn is given under the lock.
        .thenComposeAsync(
            admitted -> {
              if (!admitted) {
                throw Overloaded.byLargeReads();
              }
              return completedFuture(expectedBytes)
                  .thenCompose(bytes -> unsent.hasRoomFor(bytes) ? read.get() : noRoom())
                  .whenComplete((reply, failure) -> leave(expectedBytes));
            },
            workers);
  }

  private CompletableFuture<Reply> noRoom() {
    return CompletableFuture.failedFuture(Overloaded.byUnsentBytes(unsent.held()));
  }

  private synchronized CompletableFuture<Boolean> enqueue(long bytes) {
    var waiting = new Waiting(bytes, new CompletableFuture<>());
    queue.add(waiting);
    admit();
    return waiting.admitted();
  }

  private synchronized void leave(long bytes) {
    reading -= bytes;
    admit();
  }

  private void admit() {
    while (!queue.isEmpty()
        && (reading == 0 || reading + queue.element().bytes() <= BYTES_AT_ONCE)) {
      Waiting next = queue.remove();
      reading += next.bytes();
      if (!next.admitted().complete(true)) {
        reading -= next.bytes();
      }
    }
  }
}
