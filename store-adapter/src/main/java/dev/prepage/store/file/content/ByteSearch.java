package dev.prepage.store.file.content;

import static dev.prepage.model.Words.HIGH_BITS;
import static dev.prepage.model.Words.ONES;

import dev.prepage.model.Words;

/** Looks through eight bytes at a time. Each search returns {@code to} if it finds nothing. */
public final class ByteSearch {
  private ByteSearch() {}

  public static boolean isBlank(byte value) {
    return value == ' ' || value == '\n' || value == '\r' || value == '\t';
  }

  public static int newline(byte[] bytes, int from, int to) {
    return newlineOr('\n', bytes, from, to);
  }

  public static int newlineOr(char other, byte[] bytes, int from, int to) {
    int i = from;
    for (; i <= to - Long.BYTES; i += Long.BYTES) {
      long word = Words.at(bytes, i);
      long found = matches(word, '\n') | matches(word, other);
      if (found != 0) {
        return i + Words.firstMarked(found);
      }
    }
    while (i < to && bytes[i] != '\n' && bytes[i] != other) {
      i++;
    }
    return i;
  }

  /** The next quote, backslash or newline. */
  public static int stringStop(byte[] bytes, int from, int to) {
    int i = from;
    for (; i <= to - Long.BYTES; i += Long.BYTES) {
      long word = Words.at(bytes, i);
      long found = matches(word, '"') | matches(word, '\\') | matches(word, '\n');
      if (found != 0) {
        return i + Words.firstMarked(found);
      }
    }
    while (i < to && bytes[i] != '"' && bytes[i] != '\\' && bytes[i] != '\n') {
      i++;
    }
    return i;
  }

  /** Where the range's last whole line ends, or {@code from}. */
  public static int afterLastNewline(byte[] bytes, int from, int to) {
    int end = to;
    while (end - from >= Long.BYTES && matches(Words.at(bytes, end - Long.BYTES), '\n') == 0) {
      end -= Long.BYTES;
    }
    while (end > from && bytes[end - 1] != '\n') {
      end--;
    }
    return end;
  }

  /** Where the range ends without its trailing blanks. */
  public static int trimmedEnd(byte[] bytes, int from, int to) {
    int end = to;
    while (end > from && isBlank(bytes[end - 1])) {
      end--;
    }
    return end;
  }

  /** The lowest bit that is set marks the first byte of this value; higher bits mean nothing. */
  private static long matches(long word, char value) {
    long difference = word ^ (ONES * value);
    return (difference - ONES) & ~difference & HIGH_BITS;
  }
}
