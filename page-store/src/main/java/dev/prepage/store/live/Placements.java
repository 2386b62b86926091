package dev.prepage.store.live;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.prepage.model.json.JsonSpan;
import dev.prepage.model.order.OrderKeys;
import dev.prepage.store.layout.Futures;
import dev.prepage.store.layout.Ranked;
import dev.prepage.store.live.ListingAccess.Built;
import dev.prepage.store.overlay.OverlayRow.Placement;
import dev.prepage.store.overlay.OverlayRow.Spot;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** Finds where order keys fall in a generation. It serves one batch, and asks nothing twice. */
final class Placements {
  private record Figures(long rank, long total) {}

  private record GroupEntries(Ranked<JsonSpan> entries, CompletableFuture<Figures> figures) {}

  private record RankQuery(ByteBuffer group, ByteBuffer order) {}

  private final Built built;
  private final Map<ByteBuffer, GroupEntries> groups = new HashMap<>();
  private final Map<RankQuery, CompletableFuture<Spot>> spots = new HashMap<>();

  Placements(Built built) {
    this.built = built;
  }

  CompletableFuture<Placement> of(byte[] order, List<byte[]> inGroups) {
    var found = new ArrayList<CompletableFuture<Spot>>(inGroups.size());
    for (byte[] group : inGroups) {
      var asked = new RankQuery(ByteBuffer.wrap(group), ByteBuffer.wrap(order));
      found.add(spots.computeIfAbsent(asked, first -> spot(group, order)));
    }
    return Futures.all(found).thenApply(all -> new Placement(order, all));
  }

  private CompletableFuture<Spot> spot(byte[] encoded, byte[] order) {
    GroupEntries group = groups.computeIfAbsent(ByteBuffer.wrap(encoded), first -> open(encoded));
    return group
        .entries
        .rank(order)
        .thenCombine(group.figures, (rank, of) -> new Spot(encoded, rank, of.rank, of.total));
  }

  private GroupEntries open(byte[] group) {
    Ranked<JsonSpan> entries = built.entries(OrderKeys.parts(group, 0, group.length));
    return new GroupEntries(
        entries,
        group.length == 0
            ? completedFuture(new Figures(0, 0))
            : built.groups().rank(group).thenCombine(entries.total(), Figures::new));
  }
}
