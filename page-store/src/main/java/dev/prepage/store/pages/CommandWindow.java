package dev.prepage.store.pages;

import dev.prepage.store.redis.Redis;
import io.lettuce.core.RedisFuture;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Pipelines commands: one flush for a batch, bounded bytes in flight, and every reply checked. */
final class CommandWindow {
  private static final int BATCH_BYTES = 256 << 10;

  /** Enough for a round trip of a few milliseconds. More costs Redis more CPU. */
  private static final int WINDOW_BYTES = 2 << 20;

  /** What a command holds on the heap beside its arguments. It bounds the number of small ones. */
  private static final int COMMAND_BYTES = 512;

  private static final int ABANDON_SECONDS = 2;

  private record SentCommands(List<RedisFuture<?>> replies, long bytes) {}

  private final Redis redis;
  private final Consumer<Object> onReply;
  private final List<Supplier<RedisFuture<?>>> unsent = new ArrayList<>();
  private final Queue<SentCommands> inFlight = new ArrayDeque<>();
  private long unsentBytes;
  private long inFlightBytes;
  private long added;
  private long answered;

  CommandWindow(Redis redis, Consumer<Object> onReply) {
    this.redis = redis;
    this.onReply = onReply;
  }

  void add(int bytes, Supplier<RedisFuture<?>> command) {
    unsent.add(command);
    added++;
    unsentBytes += bytes + COMMAND_BYTES;
    if (unsentBytes >= BATCH_BYTES) {
      send();
      while (inFlightBytes > WINDOW_BYTES) {
        awaitOldest();
      }
    }
  }

  long added() {
    return added;
  }

  /** How many commands, from the first on, have had their replies checked. */
  long answered() {
    return answered;
  }

  /** Returns once every command has been answered. */
  void drain() {
    send();
    while (!inFlight.isEmpty()) {
      awaitOldest();
    }
  }

  /** Gives what was sent a moment to be answered, whatever the answers are, and sends no more. */
  void abandon() {
    CompletableFuture<?>[] replies =
        inFlight.stream()
            .flatMap(batch -> batch.replies().stream())
            .map(RedisFuture::toCompletableFuture)
            .toArray(CompletableFuture<?>[]::new);
    CompletableFuture.allOf(replies)
        .exceptionally(failure -> null)
        .completeOnTimeout(null, ABANDON_SECONDS, TimeUnit.SECONDS)
        .join();
  }

  /** Flushing is off only in here, so redirects, replays and other users are never left waiting. */
  private void send() {
    var replies = new ArrayList<RedisFuture<?>>(unsent.size());
    redis.setAutoFlush(false);
    try {
      unsent.forEach(command -> replies.add(command.get()));
    } finally {
      redis.setAutoFlush(true);
      redis.flush();
    }
    inFlight.add(new SentCommands(replies, unsentBytes));
    inFlightBytes += unsentBytes;
    unsent.clear();
    unsentBytes = 0;
  }

  private void awaitOldest() {
    SentCommands batch = inFlight.element();
    // Last first, so that this thread sleeps once for a batch and not once for a reply.
    for (int i = batch.replies().size() - 1; i >= 0; i--) {
      onReply.accept(redis.await(batch.replies().get(i)));
    }
    answered += batch.replies().size();
    inFlightBytes -= inFlight.remove().bytes();
  }
}
