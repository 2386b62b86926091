package dev.prepage.store.overlay;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Rows in the order of their distinct keys, with running sums of their weights. Immutable: a
 * changed copy shares every chunk of rows that the change does not touch.
 */
final class SortedRows<T extends SortedRows.Weighed> {
  private static final int CHUNK_ROWS = 256;

  interface Weighed {
    byte[] key();

    int weight();
  }

  /** Sets the row of a key, or with null takes it out. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Update<T>(byte[] key, @Nullable T row) {}

  private static final class Chunk<T extends Weighed> {
    final List<T> rows;
    final int[] weightBefore;

    Chunk(List<T> rows) {
      this.rows = List.copyOf(rows);
      weightBefore = new int[rows.size() + 1];
      for (int i = 0; i < rows.size(); i++) {
        weightBefore[i + 1] = weightBefore[i] + rows.get(i).weight();
      }
    }
  }

  private final List<Chunk<T>> chunks;
  private final int[] rowsBefore;
  private final long[] weightBefore;

  private SortedRows(List<Chunk<T>> chunks) {
    this.chunks = chunks;
    rowsBefore = new int[chunks.size() + 1];
    weightBefore = new long[chunks.size() + 1];
    for (int i = 0; i < chunks.size(); i++) {
      int[] weights = chunks.get(i).weightBefore;
      rowsBefore[i + 1] = rowsBefore[i] + weights.length - 1;
      weightBefore[i + 1] = weightBefore[i] + weights[weights.length - 1];
    }
  }

  static <T extends Weighed> SortedRows<T> empty() {
    return new SortedRows<T>(List.of());
  }

  int size() {
    return rowsBefore[chunks.size()];
  }

  T get(int index) {
    int chunk = chunkWith(index);
    return chunks.get(chunk).rows.get(index - rowsBefore[chunk]);
  }

  /** The sum of the weights of the rows before an index, which may be the size. */
  long weightBefore(int index) {
    int chunk = chunkWith(index);
    return chunk == chunks.size()
        ? weightBefore[chunk]
        : weightBefore[chunk] + chunks.get(chunk).weightBefore[index - rowsBefore[chunk]];
  }

  /** How many rows have a smaller key. */
  int indexOf(byte[] key) {
    if (chunks.isEmpty()) {
      return 0;
    }
    int chunk = chunkFor(key);
    List<T> rows = chunks.get(chunk).rows;
    return rowsBefore[chunk] + first(0, rows.size(), i -> compare(rows.get(i), key) >= 0);
  }

  @Nullable T find(byte[] key) {
    int index = indexOf(key);
    return index < size() && compare(get(index), key) == 0 ? get(index) : null;
  }

  /** Sorts the updates. Of several for one key, the last counts. */
  SortedRows<T> with(List<Update<T>> updates) {
    if (updates.isEmpty()) {
      return this;
    }
    updates.sort((a, b) -> Arrays.compareUnsigned(a.key, b.key));
    var result = new ArrayList<Chunk<T>>(chunks.size() + 1);
    if (chunks.isEmpty()) {
      cut(merge(List.of(), updates), result);
      return new SortedRows<>(result);
    }
    int copied = 0;
    for (int from = 0; from < updates.size(); ) {
      int chunk = chunkFor(updates.get(from).key);
      int to = first(from, updates.size(), i -> isBeyond(chunk, updates.get(i).key));
      result.addAll(chunks.subList(copied, chunk));
      cut(merge(chunks.get(chunk).rows, updates.subList(from, to)), result);
      copied = chunk + 1;
      from = to;
    }
    result.addAll(chunks.subList(copied, chunks.size()));
    return new SortedRows<>(result);
  }

  /** The first number in a range for which a test holds, as it does for all later; else the end. */
  static int first(int from, int to, IntPredicate test) {
    int low = from;
    int high = to;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (test.test(middle)) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }

  private List<T> merge(List<T> rows, List<Update<T>> updates) {
    var merged = new ArrayList<T>(rows.size() + updates.size());
    int copied = 0;
    for (int i = 0; i < updates.size(); i++) {
      Update<T> update = updates.get(i);
      if (i + 1 < updates.size() && Arrays.equals(update.key, updates.get(i + 1).key)) {
        continue;
      }
      int at = first(copied, rows.size(), row -> compare(rows.get(row), update.key) >= 0);
      if (at > copied) {
        merged.addAll(rows.subList(copied, at));
      }
      copied = at < rows.size() && compare(rows.get(at), update.key) == 0 ? at + 1 : at;
      if (update.row != null) {
        merged.add(update.row);
      }
    }
    merged.addAll(rows.subList(copied, rows.size()));
    return merged;
  }

  private void cut(List<T> rows, List<Chunk<T>> to) {
    long pieces = ((long) rows.size() + CHUNK_ROWS - 1) / CHUNK_ROWS;
    for (long piece = 0; piece < pieces; piece++) {
      int from = (int) (piece * rows.size() / pieces);
      to.add(new Chunk<>(rows.subList(from, (int) ((piece + 1) * rows.size() / pieces))));
    }
  }

  private int chunkWith(int index) {
    int found = Arrays.binarySearch(rowsBefore, index);
    return found >= 0 ? found : -found - 2;
  }

  private int chunkFor(byte[] key) {
    return first(0, chunks.size(), chunk -> !isBeyond(chunk, key));
  }

  private boolean isBeyond(int chunk, byte[] key) {
    return chunk + 1 < chunks.size() && compare(chunks.get(chunk + 1).rows.get(0), key) <= 0;
  }

  private static int compare(Weighed row, byte[] key) {
    return Arrays.compareUnsigned(row.key(), key);
  }
}
