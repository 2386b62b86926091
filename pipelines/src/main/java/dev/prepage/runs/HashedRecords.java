package dev.prepage.runs;

import dev.prepage.model.Bytes;
import dev.prepage.model.Words;
import dev.prepage.temp.Pieces;
import dev.prepage.temp.TempFolder;
import dev.prepage.temp.TempOutput;
import java.util.Arrays;

/**
 * Records filed by the leading bits of a hash, so that a later step can read one {@link Shard} of
 * every file: a shuffle whose bulk stays out of Beam. Within a slot, records keep their order.
 *
 * <p>A file has a table of where each slot starts, and then the records: each its size, a hash, and
 * the body.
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
  private final int[] slotBytes = new int[SLOTS];
  private int latest;

  public int bytes() {
    return records.length();
  }

  /** Begins a record, whose body the caller appends to what this returns, before {@link #end}. */
  public Bytes begin() {
    latest = records.extend(HEADER_BYTES);
    return records;
  }

  public void end(long hash) {
    int size = records.length() - latest;
    Words.put(records.array(), latest, size); // The hash covers this word's upper half.
    Words.put(records.array(), latest + Integer.BYTES, hash);
    slotBytes[slotOf(hash)] += size;
  }

  /** Writes the records to a new file, and forgets them. */
  public String write(TempFolder folder, String kind) {
    int[] places = new int[SLOTS];
    filed.clear().appendInt(0);
    for (int slot = 0, start = 0; slot < SLOTS; slot++) {
      places[slot] = TABLE_BYTES + start;
      start += slotBytes[slot];
      filed.appendInt(start);
    }
    filed.extend(records.length());
    distribute(records.array(), records.length(), filed.array(), places);
    records.clear();
    Arrays.fill(slotBytes, 0);
    try (TempOutput out = folder.create(kind, filed.length(), Pieces.WHOLE)) {
      out.write(filed);
      return out.file();
    }
  }

  private static void distribute(byte[] from, int length, byte[] to, int[] places) {
    for (int at = 0, size; at < length; at += size) {
      size = sizeAt(from, at);
      int slot = slotOf(hashAt(from, at));
      System.arraycopy(from, at, to, places[slot], size);
      places[slot] += size;
    }
  }

  /** Visits one shard of a file's records. */
  public static void read(
      TempFolder folder, String file, Shard shard, Bytes scratch, Visitor visitor) {
    int tableLength = (shard.slots() + 1) * Integer.BYTES;
    long tablePosition = (long) shard.firstSlot() * Integer.BYTES;
    byte[] table = folder.read(file, tablePosition, tableLength, scratch.clear()).array();
    int start = Bytes.intAt(table, 0);
    int length = Bytes.intAt(table, tableLength - Integer.BYTES) - start;
    byte[] bytes = folder.read(file, TABLE_BYTES + start, length, scratch.clear()).array();
    for (int at = 0, size; at < length; at += size) {
      size = sizeAt(bytes, at);
      visitor.record(hashAt(bytes, at), bytes, at + HEADER_BYTES, size - HEADER_BYTES);
    }
  }

  private static long hashAt(byte[] bytes, int record) {
    return Words.at(bytes, record + Integer.BYTES);
  }

  private static int slotOf(long hash) {
    return (int) (hash >>> 52);
  }

  private static int sizeAt(byte[] bytes, int record) {
    return (int) Words.at(bytes, record);
  }
}
