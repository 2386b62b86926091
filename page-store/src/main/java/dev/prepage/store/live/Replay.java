package dev.prepage.store.live;

import dev.prepage.model.entry.BadEntryException;
import dev.prepage.model.json.JsonText;
import dev.prepage.model.listing.Replayed;
import dev.prepage.store.live.ChangeLog.LogPart;
import dev.prepage.store.live.LiveGeneration.Effect;
import dev.prepage.store.redis.Redis;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Goes through the log for one generation, and gives the arguments that stage its overlay. */
final class Replay {
  private final Redis redis;
  private final LiveGeneration generation;
  private final ChangeShaper shaper;
  private final long earlierHorizon;
  private long puts;
  private long hidden;
  private long expired;
  private long unfit;
  private String firstUnfit = "";

  /**
   * @param earlierHorizon puts up to this time have been reported before
   */
  Replay(Redis redis, LiveGeneration generation, long earlierHorizon) {
    this.redis = redis;
    this.generation = generation;
    this.earlierHorizon = earlierHorizon;
    shaper = generation.shaper();
  }

  List<Object> of(LogPart stretch) {
    long horizon = generation.rules().horizon();
    var changes = new ArrayList<ShapedChange>();
    for (LogRow row : stretch.rows()) {
      boolean settled = row.time() <= horizon && (row.metAt() > 0 || row.time() <= earlierHorizon);
      if (row.removal() || !settled) {
        changes.add(shape(row));
      }
    }
    var arguments = new ArrayList<Object>();
    for (Effect effect : redis.await(generation.effectsOf(changes))) {
      LogRow row = effect.change();
      boolean matters = effect.overlayRow().hasEffect();
      boolean newlyMet =
          row.metAt() == 0
              && (effect.verdict() == Verdict.MET || effect.verdict() == Verdict.OUTDATED);
      if (matters || newlyMet) {
        arguments.addAll(
            List.of(
                row.key(), row.sequence(), matters ? effect.overlayRow().write() : "", newlyMet));
      }
      puts += matters && !row.removal() ? 1 : 0;
      hidden += matters && row.removal() ? 1 : 0;
      expired += effect.verdict() == Verdict.EXPIRED ? 1 : 0;
    }
    return arguments;
  }

  Replayed counts() {
    return new Replayed(puts, hidden, expired, unfit);
  }

  /** The key of the first put that could not be read, and the cause. */
  String firstUnfit() {
    return firstUnfit;
  }

  /** The source's older version of an unreadable put may be the very thing that was taken back. */
  private ShapedChange shape(LogRow row) {
    try {
      return shaper.shape(row);
    } catch (BadEntryException e) {
      ShapedChange hiding = ShapedChange.hiding(row);
      if (Verdict.of(hiding, Optional.empty(), generation.rules()) == Verdict.STANDS
          && unfit++ == 0) {
        firstUnfit =
            "key " + JsonText.excerpt(String.join(", ", row.keyParts())) + ": " + e.getMessage();
      }
      return hiding;
    }
  }
}
