package dev.prepage.runs;

import dev.prepage.model.Bytes;
import dev.prepage.temp.TempFolder;
import java.util.Arrays;

/**
 * A run's index, by which a cursor seeks and counts without reading every row. A mark is the tally
 * of the rows before its own, its key's length, and its key. The first row has one.
 */
final class Marks {
  static final int ROWS_APART = 256;

  private static final int HEADER_BYTES = Tally.BYTES + Integer.BYTES;

  private final byte[] marks;
  private final int length;

  Marks(TempFolder folder, Run run) {
    length = run.marksLength();
    marks = folder.read(run.file(), run.marksStart(), length, new Bytes(0)).array();
  }

  static int bytesFor(int keyLength) {
    return HEADER_BYTES + keyLength;
  }

  static void append(Bytes to, Tally before, byte[] key) {
    before.writeTo(to);
    to.appendInt(key.length).append(key);
  }

  /** The tally before a row whose number is a multiple of {@link #ROWS_APART}. */
  Tally before(long row) {
    int mark = 0;
    for (long passed = 0; passed < row; passed += ROWS_APART) {
      mark = end(mark);
    }
    return Tally.read(marks, mark);
  }

  /** The tally before the last marked row whose key is below a bound, or else of no rows. */
  Tally beforeLastBelow(byte[] bound) {
    int last = -1;
    for (int mark = 0; mark < length && isBelow(mark, bound); mark = end(mark)) {
      last = mark;
    }
    return last < 0 ? new Tally() : Tally.read(marks, last);
  }

  private boolean isBelow(int mark, byte[] bound) {
    return Arrays.compareUnsigned(marks, mark + HEADER_BYTES, end(mark), bound, 0, bound.length)
        < 0;
  }

  private int end(int mark) {
    return mark + HEADER_BYTES + Bytes.intAt(marks, mark + Tally.BYTES);
  }
}
