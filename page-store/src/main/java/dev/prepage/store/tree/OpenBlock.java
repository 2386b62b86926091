package dev.prepage.store.tree;

import dev.prepage.model.Bytes;
import java.util.Arrays;

/** The last block, while it still takes rows. */
final class OpenBlock {
  private static final long ODD_MULTIPLIER = 0x9E37_79B9_7F4A_7C15L;

  private final NodeMaker maker;
  private final Bytes looseRows = new Bytes(32 << 10);
  private final Bytes lastKey = new Bytes();
  private byte[] firstKey = new byte[0];
  private boolean shareable = true;
  private int rows;
  private int weight;
  private long digest;

  /** What must end before a row. */
  enum Cut {
    NOTHING,
    BLOCK,
    BLOCK_AND_BRANCH
  }

  OpenBlock(NodeMaker maker) {
    this.maker = maker;
  }

  boolean isEmpty() {
    return rows == 0;
  }

  Bytes looseRows() {
    return looseRows;
  }

  /** Call once for each row, before it is added. */
  Cut cutBefore(NewRow row) {
    Bytes key = row.key();
    row.repeats |=
        Arrays.equals(key.array(), 0, key.length(), lastKey.array(), 0, lastKey.length());
    lastKey.clear().append(key);
    long hash = NewRow.hash(key);
    int rowWeight = Cuts.weight(row);
    if (!row.repeats && Cuts.isAnchor(hash, rowWeight)) {
      return Cut.BLOCK_AND_BRANCH;
    }
    // Equal keys have equal hashes, which would make their blocks the smallest possible.
    return Cuts.beginsBlock(hash, row.repeats ? 0 : rowWeight, weight) ? Cut.BLOCK : Cut.NOTHING;
  }

  void add(NewRow row) {
    if (rows++ == 0) {
      firstKey = row.key().toArray();
      shareable = !row.repeats;
    }
    row.appendTo(looseRows);
    weight += Cuts.weight(row);
    digest = Long.rotateLeft(digest * ODD_MULTIPLIER, 29) + row.digest();
  }

  /** Makes the block, even if it is empty, and begins the next. */
  Child end() {
    Child block = maker.block(firstKey, looseRows, rows, digest, shareable);
    clear();
    return block;
  }

  void clear() {
    looseRows.clear();
    rows = 0;
    weight = 0;
    digest = 0;
  }
}
