package dev.prepage.store.tree;

import dev.prepage.model.Bytes;

/** Tells beforehand about how well items will compress. */
public final class Compression {
  private static final int BLOCK_BYTES = 8 << 10;

  private Compression() {}

  /** The stored bytes for each byte of items like these. */
  public static double shareLeftOf(Bytes items) {
    long stored = 0;
    try (var frames = new Frames()) {
      for (int at = 0; at < items.length(); at += BLOCK_BYTES) {
        int length = Math.min(BLOCK_BYTES, items.length() - at);
        stored += frames.compress(items.array(), at, length).length();
      }
    }
    return stored / (double) Math.max(1, items.length());
  }
}
