package dev.prepage.store.overlay;

import dev.prepage.model.json.JsonSpan;
import dev.prepage.model.order.OrderKeys;
import dev.prepage.model.page.GroupTotal;
import dev.prepage.model.page.StoredMeta;
import dev.prepage.store.layout.Fetcher;
import dev.prepage.store.layout.Found;
import dev.prepage.store.layout.Ranked;
import dev.prepage.store.layout.Snapshot;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** A generation with one state of its overlay. */
final class LiveSnapshot implements Snapshot {
  private static final byte[] NO_GROUP = {};

  private final Snapshot base;
  private final Overlay overlay;
  private final String version;
  private final Supplier<CompletableFuture<Snapshot>> newest;
  private final StoredMeta meta;

  LiveSnapshot(
      Snapshot base,
      Overlay overlay,
      String version,
      Supplier<CompletableFuture<Snapshot>> newest) {
    this.base = base;
    this.overlay = overlay;
    this.version = version;
    this.newest = newest;
    StoredMeta built = base.meta();
    long entries = built.totalEntries() + growthOf(overlay.entries());
    meta =
        built.withTotals(
            built.grouped()
                ? built.totalPages() + overlay.extraPages()
                : StoredMeta.pagesFor(entries, built.pageSize()),
            entries,
            built.totalGroups() + growthOf(overlay.groups()));
  }

  @Override
  public StoredMeta meta() {
    return meta;
  }

  @Override
  public String version() {
    return version;
  }

  @Override
  public Ranked<JsonSpan> entries(Fetcher fetcher, List<String> group) {
    return edited(fetcher, group);
  }

  @Override
  public Ranked<GroupTotal> groups(Fetcher fetcher) {
    return new EditedRows<>(base.groups(fetcher), overlay.groups(), NO_GROUP);
  }

  @Override
  public CompletableFuture<List<Optional<Found>>> find(Fetcher fetcher, List<List<String>> keys) {
    List<Optional<OverlayRow>> rows =
        keys.stream().map(key -> overlay.rowOf(OrderKeys.ofParts(key))).toList();
    List<List<String>> unchanged =
        IntStream.range(0, keys.size())
            .filter(i -> rows.get(i).isEmpty())
            .mapToObj(keys::get)
            .toList();
    return base.find(fetcher, unchanged)
        .thenApply(
            built -> {
              Iterator<Optional<Found>> next = built.iterator();
              var all = new ArrayList<Optional<Found>>();
              for (Optional<OverlayRow> row : rows) {
                all.add(
                    row.isPresent()
                        ? added(fetcher, row.get())
                        : next.next().map(found -> shifted(fetcher, found)));
              }
              return all;
            });
  }

  @Override
  public boolean isLive() {
    return true;
  }

  @Override
  public CompletableFuture<Snapshot> refreshed() {
    return newest.get();
  }

  private Optional<Found> added(Fetcher fetcher, OverlayRow row) {
    var ranks = new ArrayList<Found.Rank>();
    for (OverlayRow.Spot spot : row.added().spots()) {
      List<String> group = OrderKeys.parts(spot.group(), 0, spot.group().length);
      ranks.add(new Found.Rank(group, edited(fetcher, group).rankOfAdded(row.added().order())));
    }
    return ranks.isEmpty() ? Optional.empty() : Optional.of(new Found(row.item(), ranks));
  }

  private Found shifted(Fetcher fetcher, Found built) {
    var ranks = new ArrayList<Found.Rank>();
    for (Found.Rank rank : built.ranks()) {
      long before = edited(fetcher, rank.group()).rankOfKept(rank.before());
      ranks.add(new Found.Rank(rank.group(), before));
    }
    return new Found(built.item(), ranks);
  }

  private EditedRows<JsonSpan> edited(Fetcher fetcher, List<String> group) {
    return new EditedRows<>(
        base.entries(fetcher, group), overlay.entries(), OrderKeys.ofParts(group));
  }

  private static long growthOf(SortedRows<?> edits) {
    return edits.weightBefore(edits.size());
  }
}
