package dev.prepage.runs;

import static java.util.Objects.requireNonNull;

import dev.prepage.model.Bytes;
import dev.prepage.temp.TempFile;
import dev.prepage.temp.TempInput;
import dev.prepage.temp.TempStore;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Steps through one run's rows in order, passing over the entries that its mask drops. */
public final class RunCursor {
  private final int number;
  private final long rowsEnd;
  private final TempInput rows;
  private final @Nullable TempInput items;
  private final TempStore.@Nullable PendingRead mask;
  private BitSet dropped = new BitSet(0);
  private long rowPosition;
  private long itemPosition;
  private byte[] window = new byte[0];
  private int row;
  private int keyLength;
  private int itemLength;

  /** Only announces its first reads, so that those of many cursors overlap: see {@link #start}. */
  RunCursor(TempStore temp, RunSlice slice, int number, int windowBytes, boolean withItems) {
    this.number = number;
    Run run = slice.run();
    rowsEnd = run.rows().length();
    rowPosition = slice.from().row();
    itemPosition = slice.from().item();
    int rowWindow = withItems ? windowBytes / 2 + 1 : windowBytes;
    rows = input(temp, run.rows(), rowPosition, slice.to().row(), rowWindow);
    items =
        withItems ? input(temp, run.items(), itemPosition, slice.to().item(), windowBytes) : null;
    mask = run.mask() == null ? null : run.mask().startRead(temp);
  }

  /** A merge looks at the row after a slice, and a page may take a few more. */
  private static TempInput input(TempStore temp, TempFile file, long from, long to, int window) {
    return new TempInput(temp, file, from, to + (to - from) / 32 + window / 32, window);
  }

  void start() {
    if (mask != null) {
      var bits = new Bytes(0);
      mask.appendTo(bits);
      dropped = BitSet.valueOf(ByteBuffer.wrap(bits.array(), 0, bits.length()));
    }
    settle();
  }

  /** Which of the listing's runs this is. */
  public int run() {
    return number;
  }

  /** The entry's number within the run. */
  public int entry() {
    return RunRow.entry(window, row);
  }

  public boolean hasSortValue() {
    return !RunRow.has(window, row, RunRow.WITHOUT_SORT_VALUE);
  }

  /** Of the group and the item. */
  public long hash() {
    return RunRow.hash(window, row);
  }

  public int itemLength() {
    return itemLength;
  }

  /** How long the entry key's JSON text is in the item. */
  public int keyTextLength() {
    return RunRow.keyTextLength(window, row);
  }

  /** Only in a merge that reads items, and once for a row. */
  public void appendItem(Bytes to) {
    requireNonNull(items).copy(itemPosition, itemLength, to);
  }

  /** The order key begins with the group. */
  public void appendOrderKey(Bytes to) {
    to.append(window, key(), keyLength);
  }

  public int groupLength() {
    return RunRow.groupLength(window, row);
  }

  public byte[] group() {
    return Arrays.copyOfRange(window, key(), key() + groupLength());
  }

  public void addTo(RowTotals totals) {
    totals.add(window, row);
  }

  /** Whether there is a row, and its key is below a bound. */
  public boolean isBelow(byte[] bound) {
    return hasRow()
        && Arrays.compareUnsigned(window, key(), key() + keyLength, bound, 0, bound.length) < 0;
  }

  public void advance() {
    step();
    settle();
  }

  RunPosition position() {
    return new RunPosition(rowPosition, itemPosition);
  }

  void appendRow(Bytes to) {
    to.append(window, row, RunRow.HEADER_BYTES + keyLength);
  }

  boolean hasRow() {
    return rowPosition < rowsEnd;
  }

  /** Eight bytes of the key from a depth on; all ones if no row is left. */
  long keyWord(int depth) {
    return hasRow() ? RunRow.keyWord(window, row, depth) : -1;
  }

  /** A cursor with no row left comes after every other. */
  boolean comesBefore(RunCursor other) {
    if (!hasRow() || !other.hasRow()) {
      return hasRow();
    }
    int order =
        Arrays.compareUnsigned(
            window,
            key(),
            key() + keyLength,
            other.window,
            other.key(),
            other.key() + other.keyLength);
    return order != 0 ? order < 0 : number < other.number;
  }

  private int key() {
    return row + RunRow.HEADER_BYTES;
  }

  private void step() {
    itemPosition += itemLength;
    rowPosition += RunRow.HEADER_BYTES + keyLength;
  }

  private void settle() {
    for (; hasRow(); step()) {
      row = rows.load(rowPosition, RunRow.HEADER_BYTES);
      keyLength = RunRow.keyLength(rows.array(), row);
      row = rows.load(rowPosition, RunRow.HEADER_BYTES + keyLength);
      window = rows.array();
      itemLength = RunRow.itemLength(window, row);
      if (dropped.isEmpty() || !dropped.get(entry())) {
        return;
      }
    }
  }
}
