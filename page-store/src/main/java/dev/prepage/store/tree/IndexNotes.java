package dev.prepage.store.tree;

import dev.prepage.model.Bytes;
import java.util.Arrays;
import java.util.function.Consumer;

/**
 * Gathers the notes of one stretch of hashes, and merges each key's into an {@link IndexRow}. A
 * note has a row's form, but only the facts or only one group.
 */
public final class IndexNotes {
  private static final int NUMBER_BITS = 28;
  private static final long NUMBER_MASK = (1L << NUMBER_BITS) - 1;

  /** Each is the hash, and then the note as a string. */
  private final Bytes notes = new Bytes();

  private int[] starts = new int[1024];
  private int count;
  private long placeCount;

  private final Bytes facts = new Bytes();
  private final Bytes places = new Bytes();
  private final NewRow row = new NewRow();

  /** The notes of one key's groups must come in the groups' order. */
  public void add(long hash, byte[] note, int offset, int length) {
    if (count == starts.length) {
      starts = Arrays.copyOf(starts, 2 * count);
    }
    starts[count++] = notes.length();
    Packed.appendString(notes.appendLong(hash), note, offset, length);
  }

  /** Gives the rows in order, and forgets their notes. */
  public void drainTo(Consumer<NewRow> action) {
    int[] sorted = sort();
    for (int first = 0, end; first < count; first = end) {
      facts.clear().appendByte(0);
      places.clear();
      for (end = first;
          end < count && (end == first || compare(sorted[first], sorted[end]) == 0); ) {
        merge(sorted[end++]);
      }
      action.accept(rowOf(sorted[first]));
    }
    notes.clear();
    count = 0;
  }

  /** How many places all the rows so far have had. */
  public long placeCount() {
    return placeCount;
  }

  /** Sorts by the hashes' leading bits as plain numbers, and then mends the few ties. */
  private int[] sort() {
    long[] leading = new long[count];
    for (int note = 0; note < count; note++) {
      leading[note] = ((hashAt(starts[note]) ^ Long.MIN_VALUE) & ~NUMBER_MASK) | note;
    }
    Arrays.sort(leading);
    int[] sorted = new int[count];
    for (int next = 0; next < count; next++) {
      int start = starts[(int) (leading[next] & NUMBER_MASK)];
      int at = next;
      for (; at > 0 && compare(sorted[at - 1], start) > 0; at--) {
        sorted[at] = sorted[at - 1];
      }
      sorted[at] = start;
    }
    return sorted;
  }

  private int compare(int first, int second) {
    int order = Long.compareUnsigned(hashAt(first), hashAt(second));
    return order != 0 ? order : Arrays.compareUnsigned(open(first).string(), open(second).string());
  }

  private void merge(int start) {
    var note = new Packed(notes.array(), start + Long.BYTES);
    int end = note.smallNumber() + note.position();
    note.skipString();
    int factsStart = note.position();
    note.skipString();
    int orderStart = note.position();
    note.skipString();
    if (note.position() == end) {
      facts.clear().append(notes.array(), factsStart, orderStart - factsStart);
      return;
    }
    int from = places.length() == 0 ? orderStart : note.position();
    places.append(notes.array(), from, end - from);
    placeCount++;
  }

  private NewRow rowOf(int start) {
    byte[] key = open(start).string();
    row.key().clear().appendLong(hashAt(start)).append(key);
    Bytes value = Packed.appendString(row.value().clear(), key).append(facts);
    value.append(places.length() == 0 ? places.appendByte(0) : places);
    return row.complete(0, NewRow.hash(value));
  }

  private long hashAt(int start) {
    return Bytes.longAt(notes.array(), start);
  }

  /** Stands at the note's key. */
  private Packed open(int start) {
    var note = new Packed(notes.array(), start + Long.BYTES);
    note.number();
    return note;
  }
}
