package dev.prepage.runs;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.prepage.model.Bytes;
import dev.prepage.model.Words;
import dev.prepage.model.entry.ShapedEntry;
import dev.prepage.temp.TempStore;

/** Gathers entries in memory and writes them out as a {@link Run}. Reused from run to run. */
public final class RunBuilder {
  private static final int SMALL_BUCKET_BYTES = 1 << 20;
  private static final int SAMPLES_PER_RUN = 16;
  private static final Hasher64 HASHER = Hashing.farmHashNa();

  private final int capacity;
  private final Bytes items = new Bytes();

  /** Before each row stands a word with its item's start. */
  private final Bytes rows = new Bytes();

  private final Ints rowStarts = new Ints();
  private final HashedRecords keys = new HashedRecords();
  private final RowSorter sorter = new RowSorter();
  private long rowItemBytes;
  private int entries;

  /** Holds about this many bytes of items, and at most half as many again of rows and keys. */
  public RunBuilder(int capacity) {
    if (capacity > RowSorter.MOST_BYTES) {
      throw new IllegalArgumentException("a run's rows could outgrow what can be sorted");
    }
    this.capacity = capacity;
  }

  public int entries() {
    return entries;
  }

  /** Where the caller files the key of each entry that it adds. */
  public HashedRecords keys() {
    return keys;
  }

  public boolean hasRoomFor(int itemBytes) {
    return entries == 0
        || (items.length() + itemBytes <= capacity && rows.length() + keys.bytes() < capacity / 2);
  }

  /** Adds an entry that goes on no page, but whose key can still replace another's. */
  public void addUnlisted() {
    entries++;
  }

  public void add(ShapedEntry entry) {
    Bytes item = entry.item();
    long itemHash = hash(item);
    int flags = entry.hasSortValue() ? 0 : RunRow.WITHOUT_SORT_VALUE;
    for (int i = 0; i < entry.groupCount(); i++) {
      Bytes group = entry.group(i);
      long hash = group.length() == 0 ? itemHash : HASHER.hashLongLongToLong(itemHash, hash(group));
      int itemStart = rows.extend(Long.BYTES);
      Words.put(rows.array(), itemStart, items.length());
      rowStarts.add(rows.length());
      rowItemBytes += item.length();
      int rowFlags = i == 0 ? flags | RunRow.FIRST_OF_ENTRY : flags;
      RunRow.append(
          rows,
          group,
          entry.order(),
          entries,
          rowFlags,
          item.length(),
          entry.keyTextLength(),
          hash);
    }
    if (items.length() > SMALL_BUCKET_BYTES) {
      items.reserve(capacity);
    }
    items.append(item);
    entries++;
  }

  /** Writes what was added, but for the keys, and starts afresh. */
  public Run write(TempStore temp) {
    sorter.sort(rows.array(), rowStarts);
    try (var writer = new RunWriter(temp, rowItemBytes, SAMPLES_PER_RUN)) {
      for (int place = 0; place < rowStarts.size(); place++) {
        int row = sorter.rowAt(place);
        int item = (int) Words.at(rows.array(), row - Long.BYTES);
        writer.add(rows.array(), row, items.array(), item);
      }
      return writer.run(entries);
    } finally {
      items.clear();
      rows.clear();
      rowStarts.clear();
      rowItemBytes = 0;
      entries = 0;
    }
  }

  private static long hash(Bytes bytes) {
    return HASHER.hashBytesToLong(bytes.array(), 0, bytes.length());
  }
}
