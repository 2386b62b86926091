package dev.prepage.runs;

import dev.prepage.model.Bytes;
import dev.prepage.temp.PieceInput;
import dev.prepage.temp.TempFolder;
import dev.prepage.temp.TempInput;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.BitSet;

/** Steps through one run's rows in order, passing over the entries that its mask drops. */
public final class RunCursor {
  private final TempFolder folder;
  private final Run run;
  private final int number;
  private final long rowsEnd;
  private final TempInput rows;
  private final PieceInput items;
  private final BitSet dropped;
  private long rowNumber;
  private long rowPosition;
  private long itemPosition;
  private byte[] window = new byte[0];
  private int row;
  private int keyLength;
  private int itemLength;

  /** Starts at the first row whose key is not below a bound. */
  RunCursor(TempFolder folder, Run run, int number, byte[] from, int windowBytes) {
    this.folder = folder;
    this.run = run;
    this.number = number;
    rowsEnd = run.marksStart();
    rows = new TempInput(folder, run.file(), rowsEnd, windowBytes / 2);
    items = new PieceInput(folder, run.items(), windowBytes);
    String mask = run.mask();
    dropped =
        mask == null
            ? new BitSet(0)
            : BitSet.valueOf(
                ByteBuffer.wrap(folder.read(mask, 0, run.maskBytes(), new Bytes(0)).array()));
    moveBehind(from.length == 0 ? new Tally() : new Marks(folder, run).beforeLastBelow(from));
    while (isBelow(from)) {
      advance();
    }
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

  public int itemLength() {
    return itemLength;
  }

  /** May remove the items passed since the first call, so no other task may need those. */
  public void appendItem(Bytes to) {
    items.copy(itemPosition, itemLength(), to);
  }

  public byte[] group() {
    return Arrays.copyOfRange(window, key(), key() + RunRow.groupLength(window, row));
  }

  public void addTo(Tally tally) {
    tally.add(window, row);
  }

  /** Tallies the rows below a bound, and moves past them. */
  public void countBelow(byte[] bound, Tally tally) {
    // Reading the marks pays only in a long stretch, and they know nothing of a mask.
    long leapFrom = dropped.isEmpty() ? (rowNumber / Marks.ROWS_APART + 3) * Marks.ROWS_APART : -1;
    for (; isBelow(bound); advance()) {
      if (rowNumber == leapFrom) {
        leap(bound, tally);
      }
      addTo(tally);
    }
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
    rowNumber++;
    itemPosition += itemLength();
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

  /** Passes on to the last mark below a bound, from a mark that is below it too. */
  private void leap(byte[] bound, Tally tally) {
    var marks = new Marks(folder, run);
    Tally reached = marks.beforeLastBelow(bound);
    tally.add(reached);
    tally.subtract(marks.before(rowNumber));
    moveBehind(reached);
  }

  private void moveBehind(Tally passed) {
    rowNumber = passed.rows();
    rowPosition = passed.rows() * RunRow.HEADER_BYTES + passed.keyBytes();
    itemPosition = passed.itemBytes();
    settle();
  }
}
