package dev.prepage.store.tree;

import dev.prepage.model.Bytes;
import java.util.Arrays;

/** Reads the numbers and byte strings that a node is made of, and appends them. */
final class Packed {
  private final byte[] bytes;
  private int position;

  Packed(byte[] bytes, int position) {
    this.bytes = bytes;
    this.position = position;
  }

  /** Unsigned LEB128: seven bits a byte, the lowest first. */
  static Bytes appendNumber(Bytes to, long number) {
    long rest = number;
    for (; rest >= 0x80; rest >>>= 7) {
      to.appendByte((int) rest | 0x80);
    }
    return to.appendByte((int) rest);
  }

  static Bytes appendString(Bytes to, byte[] from, int offset, int length) {
    return appendNumber(to, length).append(from, offset, length);
  }

  static Bytes appendString(Bytes to, byte[] string) {
    return appendString(to, string, 0, string.length);
  }

  int position() {
    return position;
  }

  long number() {
    long number = 0;
    for (int shift = 0; ; shift += 7) {
      byte next = bytes[position++];
      number |= (next & 0x7FL) << shift;
      if (next >= 0) {
        return number;
      }
    }
  }

  int smallNumber() {
    return (int) number();
  }

  int fixedInt() {
    return Bytes.intAt(bytes, skip(Integer.BYTES));
  }

  long fixedLong() {
    return Bytes.longAt(bytes, skip(Long.BYTES));
  }

  byte[] string() {
    int start = skipString();
    return Arrays.copyOfRange(bytes, start, position);
  }

  /** Returns where the string's bytes start. They end at the new position. */
  int skipString() {
    return skip(smallNumber());
  }

  private int skip(int count) {
    position += count;
    return position - count;
  }
}
