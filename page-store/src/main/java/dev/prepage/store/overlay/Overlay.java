package dev.prepage.store.overlay;

import dev.prepage.model.json.JsonSpan;
import dev.prepage.model.order.OrderKeys;
import dev.prepage.model.page.GroupTotal;
import dev.prepage.model.page.StoredMeta;
import dev.prepage.store.overlay.OverlayRow.Placement;
import dev.prepage.store.overlay.OverlayRow.Spot;
import dev.prepage.store.overlay.SortedRows.Update;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The rows of an overlay up to some point, arranged for reading. Immutable.
 *
 * @param entries by group and order key
 * @param groups the edits to the group directory
 * @param extraPages how many more pages the groups have than in the generation
 * @param last the greatest sequence number
 */
record Overlay(
    int pageSize,
    SortedRows<Stored> byKey,
    SortedRows<Edit<JsonSpan>> entries,
    SortedRows<Edit<GroupTotal>> groups,
    long extraPages,
    long last,
    long checksum) {
  /** A row as Redis holds it, which takes less heap than its parts. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Stored(byte[] key, byte[] bytes) implements SortedRows.Weighed {
    @Override
    public int weight() {
      return 0;
    }
  }

  private record Growth(Spot spot, long entries) {}

  static Overlay empty(int pageSize) {
    return new Overlay(
        pageSize, SortedRows.empty(), SortedRows.empty(), SortedRows.empty(), 0, 0, 0);
  }

  /** The row of a key, if it changes anything. */
  Optional<OverlayRow> rowOf(byte[] key) {
    return Optional.ofNullable(byKey.find(key))
        .map(stored -> OverlayRow.read(stored.bytes))
        .filter(OverlayRow::hasEffect);
  }

  /** Takes stored rows in the order of their sequence numbers. Each replaces its key's row. */
  Overlay with(List<byte[]> news) {
    if (news.isEmpty()) {
      return this;
    }
    var next = new Successor();
    // Newest first: a key that changed while the rows were being fetched has two.
    var seen = new HashSet<ByteBuffer>(news.size() * 2);
    for (int i = news.size() - 1; i >= 0; i--) {
      OverlayRow row = OverlayRow.read(news.get(i));
      if (seen.add(ByteBuffer.wrap(row.key()))) {
        next.replace(row, news.get(i));
      }
    }
    return next.finish(OverlayRow.sequenceOf(news.get(news.size() - 1)));
  }

  /** Gathers the updates, so that each structure is copied once. */
  private final class Successor {
    private final List<Update<Stored>> rows = new ArrayList<>();
    private final List<Update<Edit<JsonSpan>>> edits = new ArrayList<>();
    private final Map<ByteBuffer, Growth> growths = new HashMap<>();
    private long sum = checksum;

    void replace(OverlayRow row, byte[] stored) {
      Stored earlier = byKey.find(row.key());
      if (earlier != null) {
        OverlayRow old = OverlayRow.read(earlier.bytes);
        retract(old.hidden(), 1);
        retract(old.added(), -1);
        sum -= OverlayRow.sequenceOf(earlier.bytes);
      }
      sum += OverlayRow.sequenceOf(stored);
      rows.add(new Update<>(row.key(), new Stored(row.key(), stored)));
      for (Spot spot : row.hidden().spots()) {
        edit(row.hidden(), spot, true, null);
        grow(spot, -1);
      }
      boolean inPlace = Arrays.equals(row.hidden().order(), row.added().order());
      for (Spot spot : row.added().spots()) {
        edit(row.added(), spot, inPlace && has(row.hidden(), spot.group()), row.item());
        grow(spot, 1);
      }
    }

    Overlay finish(long newest) {
      var directory = new ArrayList<Update<Edit<GroupTotal>>>();
      long pages = extraPages;
      for (Growth growth : growths.values()) {
        Spot spot = growth.spot;
        byte[] group = spot.group();
        long before = totalOf(spot);
        long total = before + growth.entries;
        pages += pagesFor(total) - pagesFor(before);
        GroupTotal listed =
            total == 0 ? null : new GroupTotal(OrderKeys.parts(group, 0, group.length), total);
        var edit = new Edit<>(group, spot.groupRank(), spot.groupTotal() > 0, listed);
        directory.add(new Update<>(group, total == spot.groupTotal() ? null : edit));
      }
      return new Overlay(
          pageSize,
          byKey.with(rows),
          entries.with(edits),
          groups.with(directory),
          pages,
          newest,
          sum & OverlayHead.CHECKSUM_MASK);
    }

    private void retract(Placement placement, int growth) {
      for (Spot spot : placement.spots()) {
        edits.add(new Update<>(EditedRows.keyOf(spot.group(), placement.order()), null));
        grow(spot, growth);
      }
    }

    private void edit(Placement placement, Spot spot, boolean hides, @Nullable JsonSpan item) {
      byte[] key = EditedRows.keyOf(spot.group(), placement.order());
      edits.add(new Update<>(key, new Edit<>(key, spot.rank(), hides, item)));
    }

    private void grow(Spot spot, int count) {
      if (spot.group().length > 0) {
        growths.merge(
            ByteBuffer.wrap(spot.group()),
            new Growth(spot, count),
            (a, b) -> new Growth(spot, a.entries + b.entries));
      }
    }
  }

  private long totalOf(Spot spot) {
    Edit<GroupTotal> edit = groups.find(spot.group());
    if (edit == null) {
      return spot.groupTotal();
    }
    GroupTotal listed = edit.added();
    return listed == null ? 0 : listed.totalEntries();
  }

  private long pagesFor(long total) {
    return total == 0 ? 0 : StoredMeta.pagesFor(total, pageSize);
  }

  private static boolean has(Placement placement, byte[] group) {
    for (Spot spot : placement.spots()) {
      if (Arrays.equals(spot.group(), group)) {
        return true;
      }
    }
    return false;
  }
}
