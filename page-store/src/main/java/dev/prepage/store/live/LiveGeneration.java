package dev.prepage.store.live;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.prepage.model.entry.EntryRules;
import dev.prepage.model.json.JsonSpan;
import dev.prepage.store.layout.Futures;
import dev.prepage.store.live.ListingAccess.Built;
import dev.prepage.store.overlay.OverlayRow;
import dev.prepage.store.overlay.OverlayRow.Placement;
import dev.prepage.store.tree.IndexRow;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Works out what changes mean for one generation. Thread-safe. */
final class LiveGeneration {
  record Effect(LogRow change, Verdict verdict, OverlayRow overlayRow) {}

  private final Built built;
  private final LiveRules rules;
  private final EntryRules settled;

  LiveGeneration(Built built, LiveRules rules) {
    this.built = built;
    this.rules = rules;
    settled = rules.entryRules().settledBy(built.meta().ordering(), rules.findings());
  }

  LiveRules rules() {
    return rules;
  }

  ChangeShaper shaper() {
    return new ChangeShaper(settled);
  }

  /** Takes two round trips for all the changes: for the index, and for the entries' blocks. */
  CompletableFuture<List<Effect>> effectsOf(List<ShapedChange> changes) {
    return built
        .lookUp(changes.stream().map(change -> change.row().key()).toList())
        .thenCompose(
            known -> {
              var placements = new Placements(built);
              var effects = new ArrayList<CompletableFuture<Effect>>(changes.size());
              for (int i = 0; i < changes.size(); i++) {
                effects.add(effectOf(changes.get(i), known.get(i), placements));
              }
              return Futures.all(effects);
            });
  }

  private CompletableFuture<Effect> effectOf(
      ShapedChange change, Optional<IndexRow> known, Placements placements) {
    LogRow row = change.row();
    Verdict verdict = Verdict.of(change, known, rules);
    if (verdict != Verdict.STANDS) {
      return completedFuture(new Effect(row, verdict, OverlayRow.withoutEffect(row.key())));
    }
    var item = new JsonSpan(change.item(), 0, change.item().length);
    return known
        .map(old -> placements.of(old.order(), old.groups()))
        .orElseGet(() -> completedFuture(Placement.NONE))
        .thenCombine(
            placements.of(change.order(), change.groups()),
            (hidden, added) ->
                new Effect(
                    row, verdict, new OverlayRow(row.key(), row.removal(), hidden, added, item)));
  }
}
