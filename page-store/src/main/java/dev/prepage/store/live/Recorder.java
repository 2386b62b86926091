package dev.prepage.store.live;

import dev.prepage.model.PrepageException;
import dev.prepage.store.live.LiveGeneration.Effect;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Writes batches of changes to the log and to the current overlay at once. Thread-safe. */
final class Recorder {
  private static final Duration WHILE_PAUSED = Duration.ofMillis(5);
  private static final Duration FULLNESS_LASTS = Duration.ofMillis(100);

  /** What became of a change. */
  enum Result {
    APPLIED,
    /** The listing has seen a later change of the key, or a later version of the entry. */
    SKIPPED,
    NO_ROOM
  }

  /**
   * The listing as a writer found it.
   *
   * @param time Redis's, and later than that of any change so far
   * @param epoch changes whenever a build or a rollback replaces the overlay
   */
  record Destination(long time, String epoch, String generationId, LiveGeneration generation) {}

  /**
   * The position that a follower's batch starts from.
   *
   * @param advance the arguments by which the script moves it on; none to leave it
   */
  record Following(String field, String from, List<Object> advance) {
    static final Following DIRECT = new Following("", "", List.of());
  }

  /**
   * @param time Redis's, when it recorded the batch
   */
  record Recorded(List<Result> results, long time) {}

  private record Fullness(long askedAt, boolean crowded) {}

  private final ListingAccess listing;
  private final ChangeLog log;
  private volatile @Nullable Destination known;
  private volatile @Nullable Fullness fullness;

  Recorder(ListingAccess listing) {
    this.listing = listing;
    log = new ChangeLog(listing.redis(), listing.keys());
  }

  ChangeLog log() {
    return log;
  }

  /** Throws unless the listing is live. */
  Destination begin() {
    Destination last = known;
    List<String> reply = log.run("begin", List.of(last == null ? "" : last.epoch));
    if (!reply.get(0).equals("ok")) {
      throw notLive();
    }
    String id = reply.get(2);
    String epoch = reply.get(3);
    LiveGeneration generation =
        last != null && last.epoch.equals(epoch)
            ? last.generation
            : new LiveGeneration(listing.open(id), LiveRules.read(reply.get(4)));
    var target = new Destination(Long.parseLong(reply.get(1)), epoch, id, generation);
    known = target;
    return target;
  }

  /**
   * Returns nothing, having changed nothing, if a build, a rollback or another follower came first:
   * the caller begins again.
   */
  Optional<Recorded> record(Destination target, List<ShapedChange> changes, Following following) {
    CompletableFuture<List<Effect>> lookedUp = target.generation.effectsOf(changes);
    boolean crowded = !changes.isEmpty() && isCrowded();
    List<Effect> effects;
    try {
      effects = listing.redis().await(lookedUp);
    } catch (PrepageException e) {
      if (begin().epoch.equals(target.epoch)) {
        throw e;
      }
      return Optional.empty();
    }
    List<String> reply = runUnpaused(arguments(target, crowded, effects, following));
    if (reply.get(0).equals("lost")) {
      throw PrepageException.failed(
          "Redis has lost the overlay of "
              + listing.keys().listing()
              + ": build the listing again");
    }
    return reply.get(0).equals("ok")
        ? Optional.of(new Recorded(results(effects, reply.get(1)), Long.parseLong(reply.get(2))))
        : Optional.empty();
  }

  /**
   * Whether Redis is nine tenths full. Asking costs two round trips, so an answer lasts a moment.
   */
  boolean isCrowded() {
    Fullness last = fullness;
    long now = System.nanoTime();
    if (last == null || now - last.askedAt > FULLNESS_LASTS.toNanos()) {
      last = new Fullness(now, listing.isCrowded());
      fullness = last;
    }
    return last.crowded;
  }

  /** Says why a change of a further key is refused, and what to do. */
  String whyNoRoom(Destination target) {
    String name = listing.keys().listing();
    return isCrowded()
        ? "Redis is nine tenths full, so %s takes no puts of further keys: give it more room, or raise its maxmemory"
            .formatted(name)
        : "the log of %s has no room for further keys under --max-changes %s: build it, so that it forgets the changes that its source has, or build it with a larger --max-changes"
            .formatted(name, target.generation.rules().listing().maxChanges());
  }

  private static List<Object> arguments(
      Destination target, boolean crowded, List<Effect> effects, Following following) {
    LiveRules rules = target.generation.rules();
    List<Effect> sent = effects.stream().filter(e -> e.verdict() != Verdict.OUTDATED).toList();
    var arguments =
        new ArrayList<Object>(
            List.of(
                target.epoch,
                rules.listing().maxChanges(),
                crowded,
                following.field,
                following.from,
                sent.size()));
    for (Effect effect : sent) {
      LogRow row = effect.verdict() == Verdict.MET ? effect.change().metBy(rules) : effect.change();
      arguments.addAll(List.of(row.key(), row.write(), effect.overlayRow().write()));
    }
    arguments.addAll(following.advance);
    return arguments;
  }

  /** A pause runs out by itself, and an interrupt ends the wait for the reply. */
  private List<String> runUnpaused(List<Object> arguments) {
    List<String> reply = log.run("change", arguments);
    while (reply.get(0).equals("paused")) {
      LockSupport.parkNanos(WHILE_PAUSED.toNanos());
      reply = log.run("change", arguments);
    }
    return reply;
  }

  private static List<Result> results(List<Effect> effects, String letters) {
    var results = new ArrayList<Result>(effects.size());
    int next = 0;
    for (Effect effect : effects) {
      char letter = effect.verdict() == Verdict.OUTDATED ? 's' : letters.charAt(next++);
      boolean shows = letter == 'a' && effect.verdict() != Verdict.EXPIRED;
      results.add(letter == 'f' ? Result.NO_ROOM : shows ? Result.APPLIED : Result.SKIPPED);
    }
    return results;
  }

  private PrepageException notLive() {
    String name = listing.keys().listing();
    return listing.isPublished()
        ? PrepageException.usage(name + " is not a live listing: build it with --live")
        : PrepageException.notFound(
            "no listing " + name + " is published: build it with --live first");
  }
}
