package dev.prepage.store.live;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.prepage.model.entry.EntryRules;
import dev.prepage.model.json.JsonSpan;
import dev.prepage.model.order.OrderKeys;
import dev.prepage.store.layout.Futures;
import dev.prepage.store.layout.Ranked;
import dev.prepage.store.live.ListingAccess.Built;
import dev.prepage.store.overlay.OverlayRow;
import dev.prepage.store.overlay.OverlayRow.Placement;
import dev.prepage.store.overlay.OverlayRow.Spot;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/** Works out what changes mean for one generation. Thread-safe. */
final class LiveGeneration {
  record Effect(LogRow change, Verdict verdict, OverlayRow overlayRow) {}

  private record GroupFigures(long rank, long total) {}

  private final Built built;
  private final LiveRules rules;
  private final EntryRules settled;

  LiveGeneration(Built built, LiveRules rules) {
    this.built = built;
    this.rules = rules;
    settled = rules.entryRules().settledBy(built.meta().ordering(), rules.latestKind());
  }

  LiveRules rules() {
    return rules;
  }

  ChangeShaper shaper() {
    return new ChangeShaper(settled);
  }

  /** Looks all the changes up side by side. */
  CompletableFuture<List<Effect>> effectsOf(List<ShapedChange> changes) {
    var groups = new ConcurrentHashMap<ByteBuffer, CompletableFuture<GroupFigures>>();
    return Futures.all(changes.stream().map(change -> effectOf(change, groups)).toList());
  }

  private CompletableFuture<Effect> effectOf(
      ShapedChange change, Map<ByteBuffer, CompletableFuture<GroupFigures>> groups) {
    LogRow row = change.row();
    return built
        .lookUp(row.key())
        .thenCompose(
            known -> {
              Verdict verdict = Verdict.of(change, known, rules);
              if (verdict != Verdict.STANDS) {
                return completedFuture(
                    new Effect(row, verdict, OverlayRow.withoutEffect(row.key())));
              }
              var item = new JsonSpan(change.item(), 0, change.item().length);
              return known
                  .map(old -> place(old.order(), old.groups(), groups))
                  .orElseGet(() -> completedFuture(Placement.NONE))
                  .thenCombine(
                      place(change.order(), change.groups(), groups),
                      (hidden, added) ->
                          new Effect(
                              row,
                              verdict,
                              new OverlayRow(row.key(), row.removal(), hidden, added, item)));
            });
  }

  private CompletableFuture<Placement> place(
      byte[] order, List<byte[]> groups, Map<ByteBuffer, CompletableFuture<GroupFigures>> known) {
    var spots = new ArrayList<CompletableFuture<Spot>>(groups.size());
    for (byte[] group : groups) {
      Ranked<JsonSpan> entries = built.entries(OrderKeys.parts(group, 0, group.length));
      spots.add(
          entries
              .rank(order)
              .thenCombine(
                  known.computeIfAbsent(ByteBuffer.wrap(group), first -> figures(group, entries)),
                  (rank, figures) -> new Spot(group, rank, figures.rank, figures.total)));
    }
    return Futures.all(spots).thenApply(found -> new Placement(order, found));
  }

  private CompletableFuture<GroupFigures> figures(byte[] group, Ranked<JsonSpan> entries) {
    return group.length == 0
        ? completedFuture(new GroupFigures(0, 0))
        : built.groups().rank(group).thenCombine(entries.total(), GroupFigures::new);
  }
}
