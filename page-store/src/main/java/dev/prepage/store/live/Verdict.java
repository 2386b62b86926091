package dev.prepage.store.live;

import dev.prepage.model.entry.EntryFacts;
import dev.prepage.store.tree.IndexRow;
import java.util.Arrays;
import java.util.Optional;

/** Whether a change or a generation's source decides what readers see of a key. */
enum Verdict {
  /** The change does. */
  STANDS,
  /** The build has read an equal entry since the put. */
  MET,
  /** The source has a later entry by {@code --latest-by}. */
  OUTDATED,
  /** An earlier build met the put, so what this newer source says came after it. */
  SUPERSEDED,
  /** The put is past the horizon, and no build has met it. */
  EXPIRED;

  /**
   * @param known the generation's row for the key
   */
  static Verdict of(ShapedChange change, Optional<IndexRow> known, LiveRules build) {
    LogRow row = change.row();
    if (row.removal()) {
      return STANDS;
    }
    int recency = 0;
    if (known.isPresent() && change.facts().length > 0) {
      byte[] facts = known.get().facts();
      recency =
          Arrays.compareUnsigned(EntryFacts.recency(change.facts()), EntryFacts.recency(facts));
      if (recency < 0) {
        return OUTDATED;
      }
      if (row.time() <= build.readAt() && EntryFacts.sameContent(change.facts(), facts)) {
        return MET;
      }
    }
    boolean met = row.metAt() > 0;
    if (row.time() <= build.horizon()) {
      return met ? SUPERSEDED : EXPIRED;
    }
    boolean newerSource = build.readAt() > row.metAt() && build.sourceTime() > row.metIn();
    return met && newerSource && recency == 0 ? SUPERSEDED : STANDS;
  }
}
