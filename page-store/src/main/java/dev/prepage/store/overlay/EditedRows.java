package dev.prepage.store.overlay;

import dev.prepage.store.layout.Ranked;
import dev.prepage.store.layout.Rows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/**
 * A generation's rows with edits applied. A row's rank is its rank in the generation, plus the rows
 * added before it, less those hidden before it.
 */
final class EditedRows<T> implements Ranked<T> {
  /** Fewer hidden rows than this are fetched and dropped, since they share blocks with the rest. */
  private static final int ROWS_WORTH_SKIPPING = 16;

  /** Consecutive rows of the generation that are asked for at once. */
  private static final class RowRequest<T> {
    final long from;
    long to;
    Rows<T> rows = new Rows<>(List.of(), 0);

    RowRequest(long from) {
      this.from = from;
    }

    void copy(long first, long end, List<T> target) {
      List<T> fetched = rows.list();
      for (int i = (int) (first - from); i < Math.min(end - from, fetched.size()); i++) {
        target.add(fetched.get(i));
      }
    }
  }

  private final Ranked<T> base;
  private final SortedRows<Edit<T>> edits;
  private final byte[] group;
  private final int start;
  private final int end;
  private final long weightAtStart;

  /** The edits that count are those whose keys start with the group, which is encoded. */
  EditedRows(Ranked<T> base, SortedRows<Edit<T>> edits, byte[] group) {
    this.base = base;
    this.edits = edits;
    this.group = group;
    if (group.length == 0) {
      start = 0;
      end = edits.size();
    } else {
      byte[] beyond = group.clone();
      beyond[beyond.length - 1]++; // An encoded group ends in a zero.
      start = edits.indexOf(group);
      end = edits.indexOf(beyond);
    }
    weightAtStart = edits.weightBefore(start);
  }

  static byte[] keyOf(byte[] group, byte[] order) {
    if (group.length == 0) {
      return order;
    }
    byte[] key = Arrays.copyOf(group, group.length + order.length);
    System.arraycopy(order, 0, key, group.length, order.length);
    return key;
  }

  @Override
  public CompletableFuture<Long> rank(byte[] key) {
    long shift = shiftBefore(edits.indexOf(keyOf(group, key)));
    return base.rank(key).thenApply(rank -> rank + shift);
  }

  /** The rank of the row that an edit adds. */
  long rankOfAdded(byte[] order) {
    return placeOf(edits.indexOf(keyOf(group, order)));
  }

  /** The rank of one of the generation's rows that is not hidden. */
  long rankOfKept(long rank) {
    return rank + shiftBefore(SortedRows.first(start, end, i -> edits.get(i).rank() > rank));
  }

  @Override
  public CompletableFuture<Rows<T>> rows(long from, int count) {
    var fetches = new ArrayList<RowRequest<T>>(2);
    var parts = new ArrayList<Consumer<List<T>>>();
    long to = from + Math.min(count, Long.MAX_VALUE / 2 - from);
    int next = start;
    for (long rank = from; rank < to; ) {
      next = firstPlacedAfter(rank, next);
      T added = next > start && placeOf(next - 1) == rank ? edits.get(next - 1).added() : null;
      if (added != null) {
        parts.add(rows -> rows.add(added));
        rank++;
      } else {
        long first = rank - shiftBefore(next);
        long length = Math.min(to, next < end ? placeOf(next) : to) - rank;
        RowRequest<T> fetch = extend(fetches, first, first + length);
        parts.add(rows -> fetch.copy(first, first + length, rows));
        rank += length;
      }
    }
    if (fetches.isEmpty()) {
      extend(fetches, 0, 0); // For the total.
    }
    return CompletableFuture.allOf(
            fetches.stream().map(this::send).toArray(CompletableFuture[]::new))
        .thenApply(
            fetched -> {
              var rows = new ArrayList<T>();
              parts.forEach(part -> part.accept(rows));
              return new Rows<>(rows, fetches.get(0).rows.total() + shiftBefore(end));
            });
  }

  private RowRequest<T> extend(List<RowRequest<T>> fetches, long from, long to) {
    if (fetches.isEmpty() || from - fetches.get(fetches.size() - 1).to >= ROWS_WORTH_SKIPPING) {
      fetches.add(new RowRequest<>(from));
    }
    RowRequest<T> last = fetches.get(fetches.size() - 1);
    last.to = to;
    return last;
  }

  private CompletableFuture<Void> send(RowRequest<T> fetch) {
    return base.rows(fetch.from, Math.toIntExact(fetch.to - fetch.from))
        .thenAccept(rows -> fetch.rows = rows);
  }

  /** Within a page the answer is nearly always the edit given or the next, so those come first. */
  private int firstPlacedAfter(long rank, int atLeast) {
    int index = atLeast;
    for (int near = Math.min(end, atLeast + 2); index < near; index++) {
      if (placeOf(index) > rank) {
        return index;
      }
    }
    return SortedRows.first(index, end, i -> placeOf(i) > rank);
  }

  /** How many rows come before an edit's key. Of edits with one place, only the last can add. */
  private long placeOf(int index) {
    return edits.get(index).rank() + shiftBefore(index);
  }

  private long shiftBefore(int index) {
    return edits.weightBefore(index) - weightAtStart;
  }
}
