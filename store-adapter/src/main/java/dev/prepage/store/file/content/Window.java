package dev.prepage.store.file.content;

import dev.prepage.model.Limits;
import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A reused buffer that slides over a file. It grows only while one record does not fit. */
public final class Window {
  public static final int READ_BYTES = 256 << 10;

  /** The most that a caller may keep: an entry, and the blanks after it. */
  public static final int KEPT_BYTES = Limits.ENTRY_BYTES + 1024;

  public static final int BYTE_ORDER_MARK_BYTES = 3;

  private byte[] bytes = new byte[READ_BYTES + (READ_BYTES >> 3)];
  private @Nullable Content content;
  private int length;
  private long start;
  private boolean atEnd;

  /** Starts on other content, whose first byte has this position. */
  public void reset(Content newContent, long position) {
    content = newContent;
    start = position;
    length = 0;
    atEnd = false;
  }

  /** Drops what lies before a position, and reads on. */
  public void fill(long keepFrom) throws IOException {
    int dropped = indexOf(keepFrom);
    int kept = length - dropped;
    byte[] old = bytes;
    if (kept + READ_BYTES > old.length) {
      bytes = new byte[Math.min(2 * old.length, KEPT_BYTES) + READ_BYTES];
      System.arraycopy(old, dropped, bytes, 0, kept);
    } else if (dropped > 0) {
      System.arraycopy(old, dropped, bytes, 0, kept);
    }
    int count = Objects.requireNonNull(content).read(bytes, kept, READ_BYTES);
    start = keepFrom;
    length = kept + count;
    atEnd = count < READ_BYTES;
  }

  public byte[] bytes() {
    return bytes;
  }

  public int length() {
    return length;
  }

  /** The position of the first byte. */
  public long start() {
    return start;
  }

  public long end() {
    return start + length;
  }

  /** Whether nothing follows these bytes. */
  public boolean atEnd() {
    return atEnd;
  }

  public int indexOf(long position) {
    return (int) (position - start);
  }

  public boolean hasByteOrderMark(int index) {
    return bytes[index] == (byte) 0xef && has(index, "\u00ef\u00bb\u00bf");
  }

  /** Whether the bytes from an index on are these, written one to a character. */
  public boolean has(int index, String expected) {
    for (int i = 0; i < expected.length(); i++) {
      if (index + i >= length || bytes[index + i] != (byte) expected.charAt(i)) {
        return false;
      }
    }
    return true;
  }
}
