package dev.prepage.store.live;

import dev.prepage.model.PrepageException;
import dev.prepage.model.listing.Listing;
import dev.prepage.model.listing.RejectAllowance;
import dev.prepage.model.listing.Replayed;
import dev.prepage.store.live.ChangeLog.LogPart;
import dev.prepage.store.redis.Attempts;
import dev.prepage.store.redis.Script;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Carries a listing's changes over to the generation that becomes current, in a build or a
 * rollback: it stages that generation's overlay until the script that moves the pointer finds it
 * complete. For one thread.
 */
public final class Handover {
  /** The part of that script which checks the overlay and makes it current. */
  public static final Script SCRIPT = Script.of(Handover.class, "handover.lua");

  /** What that script answers when changes are missing from the staged overlay. */
  private static final String BEHIND = "behind";

  private static final long PAUSE_MICROS = 400_000;
  private static final long MICROS_BETWEEN_PAUSES = 100_000;
  private static final long FIRM_MICROS = 5_000_000;
  private static final int ROUNDS_WITHOUT_PAUSE = 3;
  private static final Duration WHILE_TAKEN = Duration.ofMillis(50);

  private final ListingAccess listing;
  private final ChangeLog log;
  private final @Nullable LiveRules rules;
  private final @Nullable RejectAllowance allowance;
  private final boolean discards;
  private final String epoch = Long.toUnsignedString(new SecureRandom().nextLong(), 36);
  private @Nullable Replay replay;
  private long upTo;

  /**
   * @param rules null if the generation is not live
   * @param allowance for unreadable puts; null for a rollback, which they never stop
   */
  Handover(
      ListingAccess listing,
      @Nullable LiveRules rules,
      @Nullable RejectAllowance allowance,
      boolean discards) {
    this.listing = listing;
    this.rules = rules;
    this.allowance = allowance;
    this.discards = discards;
    log = new ChangeLog(listing.redis(), listing.keys());
  }

  /** To a generation that is not live, keeping any changes: it refuses if there are some. */
  public static Handover plain(ListingAccess listing) {
    RejectAllowance usual = Listing.named(listing.keys().listing()).build().maxRejects();
    return new Handover(listing, null, usual, false);
  }

  public static Handover back(ListingAccess listing, String generation, boolean discards) {
    LogState state = new ChangeLog(listing.redis(), listing.keys()).state();
    return new Handover(listing, state.rulesOf(generation).orElse(null), null, discards);
  }

  /**
   * Runs the step that moves the pointer until it is not behind, and returns its verdict. The step
   * is given the epoch by which the script knows this overlay.
   */
  public String to(String generation, UnaryOperator<String> move) {
    String verdict = rules == null ? move.apply(epoch) : BEHIND;
    if (!verdict.equals(BEHIND)) {
      return verdict;
    }
    try {
      while (verdict.equals(BEHIND)) {
        verdict = claim(generation) ? catchUpAndMove(move) : BEHIND;
        if (verdict.equals(BEHIND)) {
          // A rollback has the claim. Once that is done, the move says so.
          LockSupport.parkNanos(WHILE_TAKEN.toNanos());
          verdict = move.apply(epoch);
        }
      }
      return verdict;
    } finally {
      if (!verdict.equals("ok")) {
        abandon();
      }
    }
  }

  /** Empty unless the generation is live. */
  public Optional<Replayed> replayed() {
    return Optional.ofNullable(replay).map(Replay::counts);
  }

  /** Refuses if the generation could not show the changes. */
  void checkKeepsChanges(LogState state) {
    if (discards) {
      return;
    }
    boolean back = allowance == null;
    String name = listing.keys().listing();
    boolean fits = rules != null && state.currentRules().map(rules::keyedLike).orElse(true);
    if (!fits && (state.rows() > 0 || (back && state.forgotten() > 0))) {
      String cause =
          back
              ? "the earlier generation " + (rules == null ? "is not live" : "has another --key")
              : "this build " + (rules == null ? "lacks --live" : "has another --key");
      throw PrepageException.refused(
          "%s has puts or removals, and %s, so they would be lost. --discard-changes goes ahead anyway"
              .formatted(name, cause));
    }
    if (!back && rules != null && rules.horizon() < state.forgotten()) {
      throw PrepageException.refused(
          ("the source may lack changes since %s, and %s has forgotten those up to %s, so removed"
                  + " entries could come back. Build from a newer export, or with a shorter"
                  + " --rewind; --discard-changes goes ahead without any changes")
              .formatted(
                  Micros.toInstant(rules.horizon()).truncatedTo(ChronoUnit.MILLIS),
                  name,
                  Micros.toInstant(state.forgotten()).truncatedTo(ChronoUnit.MILLIS)));
    }
  }

  private boolean claim(String generation) {
    LogState state = log.state();
    checkKeepsChanges(state);
    String document = rules == null ? "" : rules.write();
    if (!isOk(log.run("claim", List.of(epoch, generation, document, discards, firmMicros())))) {
      return false;
    }
    upTo = 0;
    if (rules != null) {
      long earlier = state.currentRules().map(LiveRules::horizon).orElse(0L);
      var target = new LiveGeneration(listing.open(generation), rules);
      replay = new Replay(listing.redis(), target, earlier);
    }
    return true;
  }

  /** Is still behind only if the claim was lost. */
  private String catchUpAndMove(UnaryOperator<String> move) {
    for (int round = 1; ; round++) {
      long started = System.nanoTime();
      if (!catchUp()) {
        return BEHIND;
      }
      String verdict = move.apply(epoch);
      if (!verdict.equals(BEHIND)) {
        return verdict;
      }
      // What came in during a short round can be staged within one pause.
      boolean near = TimeUnit.NANOSECONDS.toMicros(System.nanoTime() - started) < PAUSE_MICROS / 2;
      if (near || round >= ROUNDS_WITHOUT_PAUSE) {
        log.run("pause", List.of(epoch, PAUSE_MICROS, MICROS_BETWEEN_PAUSES));
      }
    }
  }

  /** Stages what the log has by now. Returns false if the claim is lost. */
  private boolean catchUp() {
    LogState state = log.state();
    checkKeepsChanges(state);
    long last = state.last();
    if (last < upTo) {
      return false; // A failover has taken the log back.
    }
    do {
      Replay rows = discards ? null : replay;
      LogPart stretch = rows == null ? new LogPart(List.of(), last) : log.read(upTo, last);
      var arguments = new ArrayList<Object>(List.of(epoch, upTo, stretch.upTo(), firmMicros()));
      arguments.add(rules == null ? 0 : rules.readAt());
      arguments.add(rules == null ? 0 : rules.sourceTime());
      arguments.addAll(rows == null ? List.of() : rows.of(stretch));
      if (!isOk(log.run("stage", arguments))) {
        return false;
      }
      upTo = stretch.upTo();
    } while (upTo < last);
    checkUnfit(state);
    return true;
  }

  private void checkUnfit(LogState state) {
    long unfit = replay == null ? 0 : replay.counts().unfit();
    if (replay != null && allowance != null && !allowance.allows(unfit, state.rows())) {
      throw PrepageException.refused(
          ("%s of the puts that the source lacks cannot be read with these options, and"
                  + " --max-rejects allows %s:\n  %s\nPut or remove those entries again, raise"
                  + " --max-rejects to leave them out, or use --discard-changes")
              .formatted(unfit, allowance, replay.firstUnfit()));
    }
  }

  private void abandon() {
    try {
      Attempts.despiteInterrupt(() -> log.run("abandon", List.of(epoch)));
    } catch (PrepageException unreachable) {
      // The next claim clears what is staged, and the caller has a failure of its own to tell.
    }
  }

  private long firmMicros() {
    return allowance == null ? FIRM_MICROS : 0;
  }

  private static boolean isOk(List<String> reply) {
    return reply.get(0).equals("ok");
  }
}
