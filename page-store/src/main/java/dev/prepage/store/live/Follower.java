package dev.prepage.store.live;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.prepage.model.PrepageException;
import dev.prepage.model.entry.BadEntryException;
import dev.prepage.store.live.Recorder.Destination;
import dev.prepage.store.live.Recorder.Following;
import dev.prepage.store.live.Recorder.Result;
import dev.prepage.store.live.StreamPosition.Extent;
import dev.prepage.store.live.StreamPosition.Move;
import dev.prepage.store.redis.Redis;
import io.lettuce.core.RedisFuture;
import io.lettuce.core.StreamMessage;
import io.lettuce.core.XReadArgs;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Applies a stream's messages to one listing. Its position is stored with the changes, so any
 * number of followers may run, and each may be killed. It needs a connection to itself.
 */
public final class Follower {
  private static final Duration BLOCK = Duration.ofMillis(200);
  private static final Duration AFTER_FAILURE = Duration.ofSeconds(1);
  private static final Set<String> LASTING = Set.of("NOPERM", "WRONGTYPE", "NOAUTH", "WRONGPASS");
  private static final int FIELDS_KEPT = 16;
  private static final int BYTES_KEPT = 64 << 10;

  private record Unread(StreamMessage<byte[], byte[]> message, String cause) {}

  private final ListingAccess listing;
  private final Redis redis;
  private final Recorder recorder;
  private final String stream;
  private final Consumer<String> notes;

  /** The position as Redis has it; null if that must be asked again. */
  private @Nullable String stored;

  /**
   * While the log has no room for a message, the stored position stays before it. The follower
   * reads on from here meanwhile, so that removals are not held up, and goes back after the next
   * build.
   */
  private @Nullable StreamId ahead;

  private String fullIn = "";
  private boolean crowded;
  private boolean toldOfOldPuts;

  /** The listener hears of unreadable messages, gaps and failures. */
  public Follower(ListingAccess listing, String stream, Consumer<String> notes) {
    this.listing = listing;
    this.stream = stream;
    this.notes = notes;
    redis = listing.redis();
    recorder = new Recorder(listing);
  }

  /** Throws unless the listing is live. */
  public void check() {
    recorder.begin();
  }

  /** Returns when the thread is interrupted. Outlasts every failure of Redis that can pass. */
  public void run() {
    String trouble = "";
    while (!Thread.currentThread().isInterrupted()) {
      try {
        step();
        trouble = "";
      } catch (PrepageException e) {
        if (Thread.currentThread().isInterrupted()) {
          return;
        }
        if (e.kind() != PrepageException.Kind.FAILED) {
          throw e;
        }
        if (LASTING.contains(Redis.errorCode(e))) {
          throw PrepageException.failed(
              "cannot follow " + stream + " as a stream: " + e.getMessage(), e);
        }
        if (!trouble.equals(e.getMessage())) {
          trouble = e.getMessage();
          note(trouble + ". Trying again");
        }
        stored = null;
        LockSupport.parkNanos(AFTER_FAILURE.toNanos());
      }
    }
  }

  /**
   * Waits a moment for messages, and applies one batch. Returns whether there was anything to do.
   */
  public boolean step() {
    String from = stored == null ? askPosition() : stored;
    StreamPosition position = StreamPosition.parse(from);
    byte[] key = stream.getBytes(UTF_8);
    @SuppressWarnings("unchecked") // Lettuce takes the offsets as generic varargs.
    var reading =
        redis
            .commands()
            .xread(
                XReadArgs.Builder.block(BLOCK).count(ChangeLog.BATCH),
                XReadArgs.StreamOffset.from(
                    key, (ahead == null ? position.id() : ahead).toString()));
    var describing = redis.commands().xinfoStream(key);
    List<StreamMessage<byte[], byte[]>> messages = redis.await(reading);
    List<StreamId> ids = messages.stream().map(each -> StreamId.parse(each.getId())).toList();
    Move move =
        extent(describing)
            .filter(extent -> ahead == null)
            .map(extent -> position.past(ids, extent))
            .orElse(new Move(position, Optional.empty()));

    Destination target = recorder.begin();
    if (ahead != null && (!target.epoch().equals(fullIn) || (crowded && !recorder.isCrowded()))) {
      stored = null;
      return true;
    }
    if (messages.isEmpty() && move.gap().isEmpty() && (!from.isEmpty() || ahead != null)) {
      // A failover may have taken the position back, with the changes after it.
      stored = from.equals(storedPosition()) ? from : null;
      return stored == null;
    }
    apply(target, from, messages, ids, move);
    return true;
  }

  private void apply(
      Destination target,
      String from,
      List<StreamMessage<byte[], byte[]>> messages,
      List<StreamId> ids,
      Move move) {
    ChangeShaper shaper = target.generation().shaper();
    var changes = new ArrayList<ShapedChange>();
    var unread = new ArrayList<Unread>();
    for (int i = 0; i < messages.size(); i++) {
      StreamId id = ids.get(i);
      try {
        Change change = StreamChange.of(id, messages.get(i).getBody(), shaper, target.time());
        changes.add(shaper.shape(change, id.micros(), id.turn()));
      } catch (BadEntryException e) {
        unread.add(new Unread(messages.get(i), e.getMessage()));
      }
    }
    List<Object> advance = ahead == null ? advance(move, unread, target.time()) : List.of();
    Optional<Recorder.Recorded> recorded =
        recorder.record(target, changes, new Following(LogState.FOLLOW + stream, from, advance));
    if (recorded.isEmpty()) {
      stored = null;
    } else if (ahead != null || recorded.get().results().contains(Result.NO_ROOM)) {
      readAhead(target, ids.get(ids.size() - 1));
    } else {
      stored = move.to().toString();
      report(move, unread, changes, target.generation().rules().horizon());
    }
  }

  private void readAhead(Destination target, StreamId reached) {
    if (ahead == null) {
      fullIn = target.epoch();
      crowded = recorder.isCrowded();
      note(recorder.whyNoRoom(target) + ". Those changes wait in the stream, and others go on");
    }
    ahead = reached;
  }

  private List<Object> advance(Move move, List<Unread> unread, long now) {
    long gap = move.gap().map(id -> Math.min(id.micros(), now)).orElse(0L);
    var arguments = new ArrayList<Object>(List.of(move.to(), gap, unread.size()));
    for (Unread each : unread) {
      var fields =
          new ArrayList<Object>(
              List.of("stream", stream, "id", each.message.getId(), "cause", each.cause));
      each.message.getBody().entrySet().stream()
          .limit(FIELDS_KEPT)
          .forEach(field -> fields.addAll(List.of(cut(field.getKey()), cut(field.getValue()))));
      arguments.add(fields.size());
      arguments.addAll(fields);
    }
    return arguments;
  }

  private void report(Move move, List<Unread> unread, List<ShapedChange> changes, long horizon) {
    if (move.gap().filter(gap -> gap.micros() > horizon).isPresent()) {
      note(
          "there is a gap in %s: messages up to %s were trimmed or deleted unread. A build mends that"
              .formatted(stream, move.gap().get()));
    }
    for (Unread each : unread) {
      note(
          "message %s of %s is kept aside in %s: %s"
              .formatted(each.message.getId(), stream, listing.keys().unread(), each.cause));
    }
    if (!toldOfOldPuts
        && changes.stream()
            .anyMatch(each -> !each.row().removal() && each.row().time() <= horizon)) {
      toldOfOldPuts = true;
      note(
          "puts from before %s, the last build's horizon, change nothing: its source wins"
              .formatted(Micros.toInstant(horizon).truncatedTo(ChronoUnit.SECONDS)));
    }
  }

  private Optional<Extent> extent(RedisFuture<List<Object>> describing) {
    try {
      return Optional.of(Extent.of(redis.await(describing)));
    } catch (PrepageException e) {
      if (e.getMessage().contains("no such key")) {
        return Optional.empty();
      }
      throw e;
    }
  }

  private String askPosition() {
    ahead = null;
    stored = storedPosition();
    return stored;
  }

  private String storedPosition() {
    return recorder.log().state().text(LogState.FOLLOW + stream).orElse("");
  }

  private void note(String text) {
    notes.accept(listing.keys().listing() + ": " + text);
  }

  private static byte[] cut(byte[] field) {
    return field.length > BYTES_KEPT ? Arrays.copyOf(field, BYTES_KEPT) : field;
  }
}
