package dev.prepage.runs;

/**
 * Sorts different longs as unsigned numbers, by their leading bits first. A comparison sort loses
 * most of its time to branches that the processor cannot foresee.
 */
final class RadixSort {
  private static final int FEW = 24;
  private static final int MOST_BITS = 11;

  private RadixSort() {}

  /** Overwrites the same stretch of {@code spare}. */
  static void sort(long[] values, int from, int to, long[] spare) {
    if (to - from <= FEW) {
      insertionSort(values, from, to);
      return;
    }
    int bits = Math.min(MOST_BITS, 30 - Integer.numberOfLeadingZeros(to - from));
    int shift = Math.max(0, differingBits(values, from, to) - bits);
    int[] places = countDigits(values, from, to, shift, (1 << bits) - 1);
    distribute(values, from, to, shift, places, spare);
    int start = from;
    for (int end : places) {
      sort(values, start, end, spare);
      start = end;
    }
  }

  private static int differingBits(long[] values, int from, int to) {
    long different = 0;
    for (int i = from; i < to; i++) {
      different |= values[i] ^ values[from];
    }
    return Long.SIZE - Long.numberOfLeadingZeros(different);
  }

  /** Where the values with each digit will start. */
  private static int[] countDigits(long[] values, int from, int to, int shift, int mask) {
    int[] places = new int[mask + 1];
    for (int i = from; i < to; i++) {
      places[(int) (values[i] >>> shift) & mask]++;
    }
    int start = from;
    for (int digit = 0; digit <= mask; digit++) {
      int count = places[digit];
      places[digit] = start;
      start += count;
    }
    return places;
  }

  /** Moves each place on to where its digit's values end. */
  private static void distribute(
      long[] values, int from, int to, int shift, int[] places, long[] spare) {
    for (int i = from; i < to; i++) {
      spare[places[(int) (values[i] >>> shift) & (places.length - 1)]++] = values[i];
    }
    System.arraycopy(spare, from, values, from, to - from);
  }

  private static void insertionSort(long[] values, int from, int to) {
    for (int i = from + 1; i < to; i++) {
      long value = values[i];
      int at = i;
      for (; at > from && (values[at - 1] ^ Long.MIN_VALUE) > (value ^ Long.MIN_VALUE); at--) {
        values[at] = values[at - 1];
      }
      values[at] = value;
    }
  }
}
