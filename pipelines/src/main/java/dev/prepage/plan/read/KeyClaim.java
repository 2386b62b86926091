package dev.prepage.plan.read;

import dev.prepage.model.Bytes;
import dev.prepage.model.entry.ShapedEntry;
import dev.prepage.runs.TaggedEntries;

/**
 * The layout of an entry's claim to its key: its {@link TaggedEntries tagged} number, the lengths
 * of its facts and its key, the key, the rank, and the facts, which only a live listing has. Of the
 * claims to one key, the one with the greatest rank stays.
 */
public final class KeyClaim {
  public static final int LISTED = 0;
  public static final int FILTERED = 1;
  public static final int UNGROUPED = 2;

  /** Where the key begins. */
  public static final int KEY = 8;

  private KeyClaim() {}

  static void write(Bytes to, int number, ShapedEntry entry, byte[] tieBreak) {
    int tag =
        switch (entry.standing()) {
          case LISTED -> LISTED;
          case FILTERED -> FILTERED;
          case UNGROUPED -> UNGROUPED;
        };
    int lengths = entry.facts().length() << Character.SIZE | entry.key().length();
    to.appendInts(TaggedEntries.tagged(number, tag), lengths);
    to.append(entry.key()).append(entry.rank()).append(tieBreak).append(entry.facts());
  }

  public static int taggedEntry(byte[] claim, int offset) {
    return Bytes.intAt(claim, offset);
  }

  public static int keyEnd(byte[] claim, int offset) {
    return offset + KEY + (char) Bytes.intAt(claim, offset + Integer.BYTES);
  }

  public static int rankEnd(byte[] claim, int offset, int length) {
    return offset + length - (Bytes.intAt(claim, offset + Integer.BYTES) >>> Character.SIZE);
  }
}
