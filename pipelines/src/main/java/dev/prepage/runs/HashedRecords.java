package dev.prepage.runs;

import dev.prepage.model.Bytes;
import dev.prepage.model.Words;
import dev.prepage.temp.TempOutput;
import dev.prepage.temp.TempStore;
import java.util.Arrays;

/**
 * Gathers records and writes them as a {@link HashedFile}. With {@link HashShare} this is a shuffle
 * whose bulk stays out of Beam.
 *
 * <p>A record is its size, the number of its source, a hash, and the body.
 */
public final class HashedRecords {
  /** Records are ordered by the slot that their hash's leading bits name, and no further. */
  static final int SLOTS = 1 << 12;

  static final int HEADER_BYTES = 16;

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
    putHeader(records.array(), latest, size, 0, hash);
    slotBytes[slotOf(hash)] += size;
  }

  /** Writes the records to a new file, and forgets them. Within a slot they keep their order. */
  public HashedFile write(TempStore temp, String kind) {
    int[] places = new int[SLOTS];
    int[] partBytes = new int[HashedFile.PARTS];
    for (int slot = 0, start = 0; slot < SLOTS; slot++) {
      places[slot] = start;
      start += slotBytes[slot];
      partBytes[HashedFile.partOf(slot)] += slotBytes[slot];
    }
    filed.clear().extend(records.length());
    distribute(records.array(), records.length(), filed.array(), places);
    records.clear();
    Arrays.fill(slotBytes, 0);
    return new HashedFile(
        TempOutput.write(temp, kind, filed.array(), filed.length()), partBytes, 1);
  }

  private static void distribute(byte[] from, int length, byte[] to, int[] places) {
    for (int at = 0, size; at < length; at += size) {
      size = sizeAt(from, at);
      int slot = slotOf(hashAt(from, at));
      System.arraycopy(from, at, to, places[slot], size);
      places[slot] += size;
    }
  }

  static void putHeader(byte[] bytes, int record, int size, int source, long hash) {
    Words.put(bytes, record, (long) source << 32 | size);
    Words.put(bytes, record + Long.BYTES, hash);
  }

  static int sizeAt(byte[] bytes, int record) {
    return (int) Words.at(bytes, record);
  }

  static int sourceAt(byte[] bytes, int record) {
    return (int) (Words.at(bytes, record) >>> 32);
  }

  static long hashAt(byte[] bytes, int record) {
    return Words.at(bytes, record + Long.BYTES);
  }

  static int slotOf(long hash) {
    return (int) (hash >>> 52);
  }
}
