package dev.prepage.store.live;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.prepage.store.layout.Futures;
import dev.prepage.store.live.LiveStatus.Followed;
import dev.prepage.store.overlay.OverlayHead;
import dev.prepage.store.redis.Redis;
import io.lettuce.core.Limit;
import io.lettuce.core.Range;
import io.lettuce.core.StreamMessage;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Asks Redis for a {@link LiveStatus}. It only reads. */
public final class LiveStatusReader {
  private LiveStatusReader() {}

  /** Empty if the listing is not live, or Redis has lost its overlay. */
  public static CompletableFuture<Optional<LiveStatus>> read(Redis redis, LiveKeys keys) {
    var log = new ChangeLog(redis, keys);
    return log.stateAsync()
        .thenCompose(
            state -> {
              Optional<LiveRules> rules = state.currentRules();
              if (rules.isEmpty()) {
                return completedFuture(Optional.empty());
              }
              return log.head()
                  .thenCombine(
                      followed(redis, state),
                      (head, streams) -> head.map(sums -> of(state, rules.get(), sums, streams)));
            });
  }

  private static LiveStatus of(
      LogState state, LiveRules rules, OverlayHead head, List<Followed> streams) {
    return new LiveStatus(
        head.version(),
        state.rows(),
        rules.listing().maxChanges(),
        state.number("sinceBuild"),
        state.number("removals"),
        head.removed(),
        head.growth(),
        state.text("last").map(last -> Micros.toInstant(state.last())),
        Micros.toInstant(rules.horizon()),
        state.number("gap") > rules.horizon(),
        state.number("unread"),
        streams);
  }

  private static CompletableFuture<List<Followed>> followed(Redis redis, LogState state) {
    var streams = new ArrayList<CompletableFuture<Followed>>();
    for (String stream : state.named(LogState.FOLLOW)) {
      String id =
          StreamPosition.parse(state.text(LogState.FOLLOW + stream).orElse("")).id().toString();
      Range<String> after = Range.from(Range.Boundary.excluding(id), Range.Boundary.unbounded());
      streams.add(
          redis
              .commands()
              .xrange(stream.getBytes(UTF_8), after, Limit.from(1))
              .toCompletableFuture()
              .thenApply(next -> Optional.of(next.isEmpty() ? Duration.ZERO : ageOf(next.get(0))))
              .exceptionally(denied -> Optional.empty())
              .thenApply(lag -> new Followed(stream, id, lag)));
    }
    return Futures.all(streams);
  }

  private static Duration ageOf(StreamMessage<byte[], byte[]> message) {
    long age = Micros.of(Instant.now()) - StreamId.parse(message.getId()).micros();
    return Duration.ofMillis(Math.max(1, age / Micros.PER_MILLI));
  }
}
