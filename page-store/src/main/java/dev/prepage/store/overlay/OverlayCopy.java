package dev.prepage.store.overlay;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.prepage.model.PrepageException;
import dev.prepage.store.layout.Fetcher;
import dev.prepage.store.layout.Snapshot;
import dev.prepage.store.redis.Redis;
import io.lettuce.core.Limit;
import io.lettuce.core.Range;
import java.nio.BufferUnderflowException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A reader's copy of one generation's overlay. One command brings the rows that are new, and the
 * head. A copy that then disagrees with the head, as after a failover, is fetched afresh.
 */
public final class OverlayCopy {
  private static final int ROWS_AT_ONCE = 2000;

  /** Only a build that replaces the overlay during a fetch makes a fresh copy disagree. */
  private static final int ATTEMPTS = 4;

  private record Copied(OverlayHead head, Overlay overlay, Snapshot snapshot) {}

  private final Redis redis;
  private final String key;
  private final Snapshot base;
  private final Fetcher fetcher;
  private volatile @Nullable Copied state;
  private boolean fetching;
  private @Nullable CompletableFuture<Snapshot> waiting;

  private OverlayCopy(Redis redis, String key, Snapshot base, Fetcher fetcher) {
    this.redis = redis;
    this.key = key;
    this.base = base;
    this.fetcher = fetcher;
  }

  /** Lays the overlay under a key over its generation. The fetcher explains a missing overlay. */
  public static CompletableFuture<Snapshot> open(
      Redis redis, String key, Snapshot base, Fetcher fetcher) {
    return new OverlayCopy(redis, key, base, fetcher).newest();
  }

  /**
   * One fetch runs at a time. It may be too old for those who come meanwhile: they share the next.
   */
  private CompletableFuture<Snapshot> newest() {
    CompletableFuture<Snapshot> answer;
    boolean idle;
    synchronized (this) {
      answer = waiting == null ? new CompletableFuture<>() : waiting;
      waiting = answer;
      idle = !fetching;
      fetching = true;
    }
    if (idle) {
      serveWaiting();
    }
    return answer.copy();
  }

  private void serveWaiting() {
    CompletableFuture<Snapshot> answer;
    synchronized (this) {
      answer = waiting;
      waiting = null;
      fetching = answer != null;
    }
    if (answer != null) {
      var unused =
          completedFuture(ATTEMPTS)
              .thenCompose(attempts -> update(state, attempts))
              .whenComplete(
                  (snapshot, failure) -> {
                    serveWaiting();
                    if (failure == null) {
                      answer.complete(snapshot);
                    } else {
                      answer.completeExceptionally(redis.explain(failure));
                    }
                  });
    }
  }

  private CompletableFuture<Snapshot> update(@Nullable Copied known, int attempts) {
    return membersAfter(known == null ? 0 : known.overlay.last(), new ArrayList<>())
        .thenCompose(
            members -> {
              if (!endsInHead(members)) {
                return fetcher.missing(key);
              }
              OverlayHead head = parsed(() -> OverlayHead.read(members.remove(members.size() - 1)));
              if (!head.generation().equals(base.meta().generation())) {
                return fetcher.missing(key);
              }
              if (known == null || known.head.epoch().equals(head.epoch())) {
                Overlay earlier =
                    known == null ? Overlay.empty(base.meta().pageSize()) : known.overlay;
                Overlay overlay = parsed(() -> earlier.with(members));
                if (overlay.checksum() == head.checksum()) {
                  return completedFuture(adopt(known, head, overlay));
                }
              }
              return attempts > 1 ? update(null, attempts - 1) : fetcher.missing(key);
            });
  }

  private <T> T parsed(Supplier<T> parser) {
    try {
      return parser.get();
    } catch (BufferUnderflowException | IndexOutOfBoundsException | IllegalArgumentException e) {
      throw PrepageException.failed(
          "the key %s in Redis is damaged: check that nothing else writes to it, delete it, and build the listing again"
              .formatted(key),
          e);
    }
  }

  private Snapshot adopt(@Nullable Copied known, OverlayHead head, Overlay overlay) {
    if (known != null && known.head.stamp() == head.stamp()) {
      return known.snapshot;
    }
    var snapshot = new LiveSnapshot(base, overlay, head.version(), this::newest);
    state = new Copied(head, overlay, snapshot);
    return snapshot;
  }

  private CompletableFuture<List<byte[]>> membersAfter(long sequence, List<byte[]> members) {
    Range<Long> newer = Range.from(Range.Boundary.excluding(sequence), Range.Boundary.unbounded());
    return redis
        .commands()
        .zrangebyscore(key.getBytes(UTF_8), newer, Limit.from(ROWS_AT_ONCE))
        .toCompletableFuture()
        .thenCompose(
            more -> {
              members.addAll(more);
              return more.size() < ROWS_AT_ONCE || endsInHead(more)
                  ? completedFuture(members)
                  : membersAfter(OverlayRow.sequenceOf(more.get(more.size() - 1)), members);
            });
  }

  private static boolean endsInHead(List<byte[]> members) {
    return !members.isEmpty() && OverlayHead.isHead(members.get(members.size() - 1));
  }
}
