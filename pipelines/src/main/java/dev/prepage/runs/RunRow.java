package dev.prepage.runs;

import dev.prepage.model.Bytes;
import dev.prepage.model.Words;
import java.util.Arrays;

/**
 * The layout of a row, which stands for one entry in one group. It holds all that planning needs,
 * so that only the writing of pages touches the entries themselves.
 *
 * <pre>
 * 16 bits  key length; the key is the group and then the order
 * 16 bits  group length
 * 32 bits  item length
 * 64 bits  hash of the group and the item
 * 32 bits  entry number above two flags
 * 16 bits  length of the entry key's text in the item
 * the key
 * </pre>
 */
final class RunRow {
  static final int HEADER_BYTES = 22;

  static final int MOST_ENTRIES = 1 << 30;

  /** Set in one row of each entry, so that entries can be counted apart from rows. */
  static final int FIRST_OF_ENTRY = 1;

  static final int WITHOUT_SORT_VALUE = 2;

  private RunRow() {}

  static void append(
      Bytes to,
      Bytes group,
      Bytes order,
      int entry,
      int flags,
      int itemLength,
      int keyTextLength,
      long hash) {
    int row = to.extend(HEADER_BYTES);
    byte[] rows = to.array();
    int keyLength = group.length() + order.length();
    Words.put(rows, row, (long) itemLength << 32 | (long) group.length() << 16 | keyLength);
    // Before the hash, whose end this word covers.
    Words.put(rows, row + 14, (long) keyTextLength << 48 | ((long) entry << 2 | flags) << 16);
    Words.put(rows, row + 8, hash);
    to.append(group).append(order);
  }

  static void renumber(byte[] rows, int row, int entry) {
    long others = Words.at(rows, row + 12) & ((1L << 34) - 1);
    Words.put(rows, row + 12, (long) entry << 34 | others);
  }

  static byte[] key(byte[] rows, int row) {
    return Arrays.copyOfRange(rows, row + HEADER_BYTES, row + length(rows, row));
  }

  static int length(byte[] rows, int row) {
    return HEADER_BYTES + keyLength(rows, row);
  }

  static int keyLength(byte[] rows, int row) {
    return (int) Words.at(rows, row) & 0xffff;
  }

  static int groupLength(byte[] rows, int row) {
    return (int) Words.at(rows, row) >>> 16;
  }

  static int itemLength(byte[] rows, int row) {
    return (int) (Words.at(rows, row) >>> 32);
  }

  static int keyTextLength(byte[] rows, int row) {
    return (int) (Words.at(rows, row + 14) >>> 48);
  }

  static long hash(byte[] rows, int row) {
    return Words.at(rows, row + 8);
  }

  static int entry(byte[] rows, int row) {
    return (int) (Words.at(rows, row + 12) >>> 34);
  }

  static boolean has(byte[] rows, int row, int flag) {
    return (rows[row + 16] & flag) != 0;
  }

  /** The eight bytes of a row's key from a depth on, padded with zeros. */
  static long keyWord(byte[] rows, int row, int depth) {
    int start = row + HEADER_BYTES + depth;
    int left = keyLength(rows, row) - depth;
    if (left >= Long.BYTES) {
      return Bytes.longAt(rows, start);
    }
    // Reads back from the key's end, which the header keeps inside the array.
    return left <= 0 ? 0 : Bytes.longAt(rows, start + left - Long.BYTES) << (64 - 8 * left);
  }
}
