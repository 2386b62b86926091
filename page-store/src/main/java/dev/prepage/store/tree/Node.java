package dev.prepage.store.tree;

import dev.prepage.model.Bytes;
import java.util.Arrays;

/**
 * A node's rows, each a prefix of its key and a value. A block's rows are the tree's own. Any other
 * node is a branch, and has a row for each child: its whole first key, and its {@link NodeRef}.
 */
public final class Node {
  private static final int BOUNDS_PER_ROW = 4;

  private final byte[] content;

  /** Where each row's prefix starts and ends, and then its value. */
  private final int[] bounds;

  /** In a branch, the rows under the children before each. */
  private final long[] rowsBefore;

  Node(byte[] content, boolean block) {
    this.content = content;
    var in = new Packed(content, 0);
    int size = in.smallNumber();
    bounds = new int[size * BOUNDS_PER_ROW];
    for (int i = 0; i < bounds.length; i += 2) {
      bounds[i] = in.skipString();
      bounds[i + 1] = in.position();
    }
    rowsBefore = new long[block ? 0 : size + 1];
    for (int child = 1; child < rowsBefore.length; child++) {
      rowsBefore[child] =
          rowsBefore[child - 1] + new Packed(content, valueStart(child - 1)).number();
    }
  }

  /** Starts a node's content, to which each row adds two strings. */
  static Bytes begin(Bytes content, int rows) {
    return Packed.appendNumber(content.clear(), rows);
  }

  public int heapBytes() {
    return content.length + bounds.length * Integer.BYTES + rowsBefore.length * Long.BYTES;
  }

  int size() {
    return bounds.length / BOUNDS_PER_ROW;
  }

  Row row(int row) {
    int at = row * BOUNDS_PER_ROW;
    return new Row(content, bounds[at], bounds[at + 1], bounds[at + 2], bounds[at + 3]);
  }

  NodeRef child(int child) {
    return NodeRef.read(content, valueStart(child));
  }

  long rowsBefore(int child) {
    return rowsBefore[child];
  }

  /** The child under which a row lies, counted from this branch's first. */
  int childWithRow(long row) {
    int found = Arrays.binarySearch(rowsBefore, row);
    return found >= 0 ? found : -found - 2;
  }

  /** How many rows have a smaller key. */
  int countBelow(byte[] key, KeyRest rest) {
    int low = 0;
    for (int high = size(); low < high; ) {
      int middle = (low + high) >>> 1;
      if (compare(middle, key, rest) < 0) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  boolean hasKeyAt(int row, byte[] key, KeyRest rest) {
    return row < size() && compare(row, key, rest) == 0;
  }

  /** The first child that begins with a key, or else the one that may hold it; -1 if none can. */
  int childFor(byte[] key) {
    int below = countBelow(key, KeyRest.NONE);
    return hasKeyAt(below, key, KeyRest.NONE) ? below : below - 1;
  }

  private int compare(int row, byte[] key, KeyRest rest) {
    int start = bounds[row * BOUNDS_PER_ROW];
    int end = bounds[row * BOUNDS_PER_ROW + 1];
    int covered = Math.min(key.length, end - start);
    int order = Arrays.compareUnsigned(content, start, end, key, 0, covered);
    if (order != 0) {
      return order;
    }
    byte[] remainder = rest.of(row(row));
    return Arrays.compareUnsigned(remainder, 0, remainder.length, key, covered, key.length);
  }

  private int valueStart(int row) {
    return bounds[row * BOUNDS_PER_ROW + 2];
  }
}
