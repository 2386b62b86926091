package dev.prepage.temp;

import dev.prepage.model.Bytes;
import java.io.EOFException;
import org.jspecify.annotations.Nullable;

/**
 * Reads forward through a temp file, a window at a time, holding no file open. While the caller
 * works on one window, the next is announced to the store.
 */
public final class TempInput {
  /** Room for the part of a record that the last window ended with. */
  private static final int CARRY_BYTES = 512;

  private final TempStore temp;
  private final TempFile file;
  private final long expectedEnd;
  private final int windowBytes;
  private final Bytes window = new Bytes(0);
  private long windowStart;
  private TempStore.@Nullable PendingRead next;
  private int nextBytes;

  /** Reading may go on past {@code expectedEnd}, but nothing there is announced. */
  public TempInput(TempStore temp, TempFile file, long from, long expectedEnd, int windowBytes) {
    this.temp = temp;
    this.file = file;
    this.expectedEnd = Math.min(expectedEnd, file.length());
    this.windowBytes = Math.min(windowBytes, temp.largestUsefulRead());
    windowStart = from;
    readAhead();
  }

  /** Reads a whole file. */
  public TempInput(TempStore temp, TempFile file) {
    this(temp, file, 0, file.length(), temp.largestUsefulRead());
  }

  /** Holds what {@link #load} last asked for. */
  public byte[] array() {
    return window.array();
  }

  /**
   * Makes bytes of the file available in {@link #array}, and returns where they start in it. The
   * position must not lie before an earlier one.
   */
  public int load(long position, int length) {
    if (position + length > windowEnd()) {
      move(position, length);
    }
    return (int) (position - windowStart);
  }

  /** Appends bytes of the file to a buffer. They may be many more than a window holds. */
  public void copy(long position, int length, Bytes to) {
    for (int copied = 0; copied < length; ) {
      int at = load(position + copied, 1);
      int part = Math.min(length - copied, window.length() - at);
      to.append(window.array(), at, part);
      copied += part;
    }
  }

  private long windowEnd() {
    return windowStart + window.length();
  }

  private void move(long position, int length) {
    if (position + length > file.length()) {
      throw temp.failure("read from", new EOFException(file.name() + " ends too soon"));
    }
    dropBefore(position);
    while (windowEnd() < position + length) {
      TempStore.PendingRead read = next != null ? next : announce();
      if (window.length() + nextBytes > window.array().length) {
        window.reserve(window.length() + nextBytes + CARRY_BYTES);
      }
      read.appendTo(window);
      next = null;
    }
    readAhead();
  }

  private void dropBefore(long position) {
    long end = windowEnd();
    int carried = (int) Math.max(0, end - position);
    System.arraycopy(window.array(), window.length() - carried, window.array(), 0, carried);
    window.truncate(carried);
    if (position >= end + nextBytes) {
      next = null;
    }
    windowStart = next == null ? position : end - carried;
  }

  private void readAhead() {
    next = windowEnd() < expectedEnd ? announce() : null;
  }

  private TempStore.PendingRead announce() {
    long from = windowEnd();
    nextBytes =
        (int) Math.min(windowBytes, (from < expectedEnd ? expectedEnd : file.length()) - from);
    return temp.startRead(file.name(), from, nextBytes);
  }
}
