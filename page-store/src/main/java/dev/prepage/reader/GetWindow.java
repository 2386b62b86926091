package dev.prepage.reader;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.prepage.store.redis.Redis;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Sends a reader's GETs, with only a few megabytes of replies asked for at a time. Redis counts
 * unsent replies against its {@code maxmemory}, so a burst of reads could otherwise evict its keys.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Every outcome ends in a request's own future.
final class GetWindow {
  private static final int BYTES_IN_FLIGHT = 4 << 20;

  private static final class PendingGet {
    final CompletableFuture<byte @Nullable []> value = new CompletableFuture<>();
    final String key;
    final ReplySize size;
    final BooleanSupplier abandoned;

    /** Its share of the window, from when it is sent. */
    int reserved;

    PendingGet(String key, ReplySize size, BooleanSupplier abandoned) {
      this.key = key;
      this.size = size;
      this.abandoned = abandoned;
    }
  }

  private final Redis redis;

  // The lock guards these, and every ReplySize.
  private final Queue<PendingGet> waiting = new ArrayDeque<>();
  private long inFlight;
  private boolean draining;

  GetWindow(Redis redis) {
    this.redis = redis;
  }

  /** For a tiny value, which need not wait its turn. A key that Redis does not have gives null. */
  CompletableFuture<byte @Nullable []> getNow(String key) {
    return ask(key)
        .exceptionally(
            failure -> {
              throw redis.explain(failure);
            });
  }

  /** A request that is abandoned before its turn, or waits for the timeout, is never sent. */
  CompletableFuture<byte @Nullable []> get(String key, ReplySize size, BooleanSupplier abandoned) {
    var request = new PendingGet(key, size, abandoned);
    if (admitOrQueue(request)) {
      send(request);
    } else {
      failAtTheTimeout(request.value);
    }
    return request.value;
  }

  private void failAtTheTimeout(CompletableFuture<?> future) {
    Duration timeout = redis.timeout();
    if (timeout.isZero()) {
      return; // For Lettuce, that is no limit.
    }
    var timer = new CompletableFuture<@Nullable Void>().orTimeout(timeout.toMillis(), MILLISECONDS);
    future.whenComplete((value, failure) -> timer.complete(null));
    timer.whenComplete(
        (nothing, late) -> {
          if (late != null) {
            String detail = "no answer within " + timeout.toMillis() + " ms";
            future.completeExceptionally(redis.explain(new TimeoutException(detail)));
          }
        });
  }

  private synchronized boolean admitOrQueue(PendingGet request) {
    if (waiting.isEmpty() && reserve(request)) {
      return true;
    }
    waiting.add(request);
    return false;
  }

  private boolean reserve(PendingGet request) {
    int bytes = request.size.expected();
    if (inFlight > 0 && inFlight + bytes > BYTES_IN_FLIGHT) {
      return false;
    }
    inFlight += bytes;
    request.reserved = bytes;
    return true;
  }

  private void send(PendingGet request) {
    if (request.value.isDone() || request.abandoned.getAsBoolean()) {
      finish(request, null, new CancellationException("the read has ended"));
    } else {
      ask(request.key).whenComplete((value, failure) -> finish(request, value, failure));
    }
  }

  private CompletableFuture<byte @Nullable []> ask(String key) {
    try {
      return redis.commands().get(key.getBytes(UTF_8)).toCompletableFuture();
    } catch (RuntimeException rejected) {
      return CompletableFuture.failedFuture(rejected);
    }
  }

  private void finish(PendingGet request, byte @Nullable [] value, @Nullable Throwable failure) {
    if (release(request, value)) {
      for (PendingGet next = nextToSend(); next != null; next = nextToSend()) {
        send(next);
      }
    }
    if (failure == null) {
      request.value.complete(value);
    } else {
      request.value.completeExceptionally(redis.explain(failure));
    }
  }

  /** Whether the caller is to send those that wait. Only one does, so that no stack grows deep. */
  private synchronized boolean release(PendingGet request, byte @Nullable [] value) {
    inFlight -= request.reserved;
    if (value != null) {
      request.size.observe(value.length);
    }
    if (draining || waiting.isEmpty()) {
      return false;
    }
    draining = true;
    return true;
  }

  private synchronized @Nullable PendingGet nextToSend() {
    draining = !waiting.isEmpty() && reserve(waiting.element());
    return draining ? waiting.remove() : null;
  }
}
