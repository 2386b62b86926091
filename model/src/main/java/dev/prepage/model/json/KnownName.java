package dev.prepage.model.json;

import dev.prepage.model.Words;
import org.jspecify.annotations.Nullable;

/**
 * A member's name with its quotes and colon, as an earlier value had it. Entries mostly have the
 * same names in the same order, and recognizing one is quicker than checking it and looking it up.
 */
final class KnownName {
  /** The longest that is remembered, and how many bytes must be readable where a name starts. */
  static final int BYTES = 2 * Long.BYTES;

  /** No bytes give this under an empty mask. */
  private static final long NEVER = -1;

  private long first = NEVER;
  private long firstMask;
  private long second;
  private long secondMask;
  private @Nullable WantedField parent;

  int length;
  @Nullable WantedField member;

  boolean isAt(byte[] in, int at, @Nullable WantedField inside) {
    return (Words.at(in, at) & firstMask) == first
        && (Words.at(in, at + Long.BYTES) & secondMask) == second
        && parent == inside;
  }

  /** Stands for another name, which it does not recognize yet. */
  void reset(@Nullable WantedField parent, @Nullable WantedField member) {
    this.parent = parent;
    this.member = member;
    firstMask = 0;
    first = NEVER;
  }

  void remember(byte[] in, int at, int length) {
    this.length = length;
    firstMask = length >= Long.BYTES ? -1 : ~(-1L << (8 * length));
    secondMask = length <= Long.BYTES ? 0 : -1L >>> (8 * (BYTES - length));
    first = Words.at(in, at) & firstMask;
    second = Words.at(in, at + Long.BYTES) & secondMask;
  }
}
