package dev.prepage.store.live;

import dev.prepage.model.PrepageException;
import dev.prepage.model.entry.BadEntryException;
import dev.prepage.store.live.Recorder.Destination;
import dev.prepage.store.live.Recorder.Following;
import dev.prepage.store.live.Recorder.Recorded;
import dev.prepage.store.live.Recorder.Result;
import dev.prepage.store.redis.RedisNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Applies the changes that come from a caller rather than a stream. Thread-safe. */
public final class ChangeWriter {
  /** Beyond the turns of a stream's messages, which lose to a direct change of the same time. */
  private static final long FIRST_TURN = 1L << 40;

  private final ListingAccess listing;
  private final Recorder recorder;

  public ChangeWriter(ListingAccess listing) {
    this.listing = listing;
    recorder = new Recorder(listing);
  }

  /** Throws unless the listing is live. */
  public ChangeCheck check() {
    return new ChangeCheck(listing.keys().listing(), recorder);
  }

  /** Checks a few changes and applies them in one step. Returns how many were not skipped. */
  int apply(List<Change> batch) {
    Destination target = recorder.begin();
    // Kept through every retry, so that a repeat cannot undo what has overtaken the first attempt.
    long time = target.time();
    while (true) {
      RedisNode primary = listing.primary();
      Map<String, String> before = primary.info("replication");
      Optional<Recorded> recorded =
          recorder.record(target, shape(target, batch, time), Following.DIRECT);
      if (recorded.isPresent() && isReplicated(primary, before)) {
        List<Result> results = recorded.get().results();
        if (results.contains(Result.NO_ROOM)) {
          throw PrepageException.refused(recorder.whyNoRoom(target));
        }
        awaitNextMillisecond(time, recorded.get().time());
        return Collections.frequency(results, Result.APPLIED);
      }
      target = recorder.begin();
    }
  }

  /** False if another server has taken over: the wait there proves nothing. */
  private boolean isReplicated(RedisNode primary, Map<String, String> before) {
    if (before.getOrDefault("connected_slaves", "0").equals("0")) {
      return true;
    }
    listing.awaitReplicas(primary);
    return Objects.equals(
        before.get("master_replid"), listing.primary().info("replication").get("master_replid"));
  }

  /**
   * A stream counts milliseconds, and what the caller adds to one next must be the later change.
   */
  private static void awaitNextMillisecond(long time, long now) {
    long micros = (time / Micros.PER_MILLI + 1) * Micros.PER_MILLI - now;
    long end =
        System.nanoTime() + TimeUnit.MICROSECONDS.toNanos(Math.min(micros, Micros.PER_MILLI));
    for (long left = end - System.nanoTime(); left > 0; left = end - System.nanoTime()) {
      LockSupport.parkNanos(left);
    }
  }

  private List<ShapedChange> shape(Destination target, List<Change> batch, long time) {
    ChangeShaper shaper = target.generation().shaper();
    var shaped = new ArrayList<ShapedChange>(batch.size());
    for (Change change : batch) {
      try {
        shaped.add(shaper.shape(change, time, FIRST_TURN + shaped.size()));
      } catch (BadEntryException e) {
        throw change.refusal(listing.keys().listing(), e.getMessage());
      }
    }
    return shaped;
  }
}
