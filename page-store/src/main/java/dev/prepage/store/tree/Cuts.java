package dev.prepage.store.tree;

/**
 * Where nodes end. Hashes of the keys decide, so the same rows give the same nodes, and a changed
 * row disturbs only its neighbours. Readers do not depend on these rules.
 */
final class Cuts {
  /** With these, a block has about 6 KB, which is 16 posts: a page needs two or three blocks. */
  private static final int LEAST_BLOCK_WEIGHT = 3_500;

  private static final int MEAN_FURTHER_WEIGHT = 3_300;
  private static final int MOST_BLOCK_WEIGHT = 24_000;

  /** About 40 blocks. */
  private static final int WEIGHT_BETWEEN_ANCHORS = 256 << 10;

  private static final int LARGE_ROW_BYTES = 512;
  private static final int MEAN_CHILDREN = 48;
  private static final int MOST_CHILDREN = 128;
  private static final int MOST_BRANCH_KEY_BYTES = 64 << 10;

  private Cuts() {}

  /** Large rows count for less than their size, so that several share a block and a Redis key. */
  static int weight(NewRow row) {
    int bytes = row.key().length() + row.value().length();
    return bytes <= LARGE_ROW_BYTES ? bytes + 1 : LARGE_ROW_BYTES + (bytes - LARGE_ROW_BYTES) / 4;
  }

  /**
   * An anchor begins a block and the branch above it, whatever rows came before. So the rows
   * between two anchors can be built on their own.
   */
  static boolean isAnchor(long keyHash, int weight) {
    return happens(keyHash >>> Integer.SIZE, weight, WEIGHT_BETWEEN_ANCHORS);
  }

  static boolean beginsBlock(long keyHash, int weight, int openWeight) {
    return openWeight >= MOST_BLOCK_WEIGHT
        || (openWeight >= LEAST_BLOCK_WEIGHT
            && happens(keyHash & 0xFFFF_FFFFL, weight, MEAN_FURTHER_WEIGHT));
  }

  /** For a child that is itself a branch. Two children at least make each level shorter. */
  static boolean beginsBranch(byte[] firstKey, int childHeight, int openChildren) {
    long hash =
        NewRow.HASHER.hashLongLongToLong(NewRow.HASHER.hashBytesToLong(firstKey), childHeight);
    return openChildren >= 2 && happens(hash >>> Integer.SIZE, 1, MEAN_CHILDREN);
  }

  static boolean isFull(int children, int keyBytes) {
    return children >= MOST_CHILDREN || (children >= 2 && keyBytes >= MOST_BRANCH_KEY_BYTES);
  }

  /** True for {@code share} in {@code whole} of all 32-bit draws. */
  private static boolean happens(long draw, int share, int whole) {
    return (draw * whole) >>> Integer.SIZE < share;
  }
}
