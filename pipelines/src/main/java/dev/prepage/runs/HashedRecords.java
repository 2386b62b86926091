package dev.prepage.runs;

import dev.prepage.model.Bytes;
import dev.prepage.model.Words;
import dev.prepage.temp.TempFolder;
import dev.prepage.temp.TempOutput;

/**
 * Records filed by the leading bits of a hash, so that a later step can read one {@link Shard} of
 * every file: a shuffle whose bulk stays out of Beam. Within a slot, records keep their order.
 *
 * <p>A file has a table of where each slot starts, and then the records: each the body's length, a
 * hash, and the body.
 */
public final class HashedRecords {
  static final int SLOTS = 1 << 12;

  private static final int HEADER_BYTES = 12;
  private static final int TABLE_BYTES = (SLOTS + 1) * Integer.BYTES;

  /** Sees one record. The array is valid during the call only. */
  @FunctionalInterface
  public interface Visitor {
    void record(long hash, byte[] bytes, int offset, int length);
  }

  private final Bytes records = new Bytes();
  private final Bytes filed = new Bytes(0);

  public int bytes() {
    return records.length();
  }

  public void add(long hash, Bytes body) {
    int at = records.extend(HEADER_BYTES);
    Words.put(records.array(), at, body.length()); // The hash covers this word's upper half.
    Words.put(records.array(), at + Integer.BYTES, hash);
    records.append(body);
  }

  /** Writes the records, if there are any, and forgets them. */
  public void writeTo(TempOutput out) {
    if (records.length() == 0) {
      return;
    }
    byte[] from = records.array();
    int[] next = new int[SLOTS + 1];
    for (int at = 0, size; at < records.length(); at += size) {
      size = sizeAt(from, at);
      next[slotAt(from, at) + 1] += size;
    }
    filed.clear().appendInt(0);
    for (int slot = 1; slot <= SLOTS; slot++) {
      next[slot] += next[slot - 1];
      filed.appendInt(next[slot]);
    }
    filed.extend(records.length());
    for (int at = 0, size; at < records.length(); at += size) {
      size = sizeAt(from, at);
      int slot = slotAt(from, at);
      System.arraycopy(from, at, filed.array(), TABLE_BYTES + next[slot], size);
      next[slot] += size;
    }
    out.write(filed);
    records.clear();
  }

  /** Visits one shard of the records that were written at a position in a file. */
  public static void read(
      TempFolder folder, String file, long position, Shard shard, Bytes scratch, Visitor visitor) {
    int tableLength = (shard.slots() + 1) * Integer.BYTES;
    long tablePosition = position + (long) shard.firstSlot() * Integer.BYTES;
    byte[] table = folder.read(file, tablePosition, tableLength, scratch.clear()).array();
    int start = Bytes.intAt(table, 0);
    int length = Bytes.intAt(table, tableLength - Integer.BYTES) - start;
    byte[] bytes =
        folder.read(file, position + TABLE_BYTES + start, length, scratch.clear()).array();
    for (int at = 0, size; at < length; at += size) {
      size = sizeAt(bytes, at);
      visitor.record(hashAt(bytes, at), bytes, at + HEADER_BYTES, size - HEADER_BYTES);
    }
  }

  private static long hashAt(byte[] bytes, int record) {
    return Words.at(bytes, record + Integer.BYTES);
  }

  private static int slotAt(byte[] bytes, int record) {
    return (int) (hashAt(bytes, record) >>> 52);
  }

  private static int sizeAt(byte[] bytes, int record) {
    return HEADER_BYTES + (int) Words.at(bytes, record);
  }
}
