package dev.prepage.runs;

import java.util.ArrayDeque;
import java.util.Arrays;

/**
 * Sorts rows by key without comparing objects: a few bytes of each key are packed with the row's
 * offset into a long, the longs are sorted, and rows that tie are sorted again on the next bytes.
 */
final class RowSorter {
  static final int MOST_BYTES = 1 << 26;

  private static final long OFFSET_MASK = MOST_BYTES - 1;
  private static final int WHOLE_BYTES_PER_PASS = 4;

  /** Rows that agree on their first {@code depth} bytes. */
  private record Tie(int from, int to, int depth) {}

  private final ArrayDeque<Tie> ties = new ArrayDeque<>();
  private long[] packed = new long[0];

  /** Sorts the rows that begin at the given offsets. No key may be a proper prefix of another. */
  void sort(byte[] rows, Ints starts) {
    if (packed.length < starts.size()) {
      packed = new long[starts.size() * 5 / 4];
    }
    for (int i = 0; i < starts.size(); i++) {
      packed[i] = starts.get(i);
    }
    if (starts.size() > 1) {
      ties.push(new Tie(0, starts.size(), 0));
    }
    while (!ties.isEmpty()) {
      untie(rows, ties.pop());
    }
  }

  /** The offset of the row that comes at a place in the order. */
  int rowAt(int place) {
    return (int) (packed[place] & OFFSET_MASK);
  }

  private void untie(byte[] rows, Tie tie) {
    int depth = firstDifference(rows, tie);
    if (depth < 0) {
      return;
    }
    for (int i = tie.from; i < tie.to; i++) {
      long word = RunRow.keyWord(rows, rowAt(i), depth);
      // With the sign bit flipped, signed longs compare as unsigned bytes do.
      packed[i] = ((word ^ Long.MIN_VALUE) & ~OFFSET_MASK) | rowAt(i);
    }
    Arrays.sort(packed, tie.from, tie.to);
    queueTies(tie.from, tie.to, depth + WHOLE_BYTES_PER_PASS);
  }

  private void queueTies(int from, int to, int depth) {
    int start = from;
    for (int i = from + 1; i <= to; i++) {
      if (i == to || ((packed[i] ^ packed[start]) & ~OFFSET_MASK) != 0) {
        if (i - start > 1) {
          ties.push(new Tie(start, i, depth));
        }
        start = i;
      }
    }
  }

  /** The first byte in which the rows' keys do not all agree, or -1 if they are equal. */
  private int firstDifference(byte[] rows, Tie tie) {
    int first = rowAt(tie.from);
    for (int depth = tie.depth; depth < RunRow.keyLength(rows, first); depth += Long.BYTES) {
      long word = RunRow.keyWord(rows, first, depth);
      long different = 0;
      for (int i = tie.from + 1; i < tie.to && different >>> 56 == 0; i++) {
        different |= word ^ RunRow.keyWord(rows, rowAt(i), depth);
      }
      if (different != 0) {
        return depth + Long.numberOfLeadingZeros(different) / 8;
      }
    }
    return -1;
  }
}
