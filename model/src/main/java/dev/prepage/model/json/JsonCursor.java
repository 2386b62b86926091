package dev.prepage.model.json;

import static dev.prepage.model.Words.HIGH_BITS;
import static dev.prepage.model.Words.ONES;

import dev.prepage.model.Bytes;
import dev.prepage.model.Words;

/** Steps through an object's members or an array's elements, in JSON that a scan has compacted. */
public final class JsonCursor {
  private static final long QUOTES = '"' * ONES;
  private static final long BACKSLASHES = '\\' * ONES;

  private byte[] json = {};
  private boolean object;
  private int close;
  private int nameStart;
  private int start;
  private int end;

  /** Stands before the first member or element of the object or array that fills this span. */
  public JsonCursor open(byte[] json, int from, int to) {
    this.json = json;
    object = json[from] == '{';
    close = to - 1;
    end = from;
    return this;
  }

  /** Moves on, and returns false after the last one. */
  public boolean next() {
    nameStart = end + 1;
    if (nameStart >= close) {
      return false;
    }
    start = object ? endOfString(nameStart) + 1 : nameStart;
    end = endOfValue(start);
    return true;
  }

  /** Where the current value starts. */
  public int start() {
    return start;
  }

  public int end() {
    return end;
  }

  /** Whether the current member has this name, which is ASCII, written without escapes. */
  public boolean isNamed(String name) {
    boolean same = start - nameStart - 3 == name.length();
    for (int i = 0; same && i < name.length(); i++) {
      same = json[nameStart + 1 + i] == name.charAt(i);
    }
    return same;
  }

  public String name() {
    Bytes name = new Bytes(start - nameStart);
    JsonText.appendUnescaped(name, json, nameStart + 1, start - 2);
    return name.toString();
  }

  private int endOfValue(int from) {
    if (from >= close) {
      return from;
    }
    int first = json[from];
    if (first == '"') {
      return endOfString(from);
    }
    if (first == '{' || first == '[') {
      return endOfContainer(from, first);
    }
    int at = from;
    while (at < close && json[at] != ',') {
      at++;
    }
    return at;
  }

  /**
   * Only brackets of the container's own kind matter, and whether they stand in a string. So eight
   * bytes without such a bracket or a backslash are passed at once, by counting their quotes.
   */
  private int endOfContainer(int from, int opener) {
    byte[] in = json;
    int closer = opener + 2;
    long openers = opener * ONES;
    long closers = closer * ONES;
    int lastWord = close - Long.BYTES;
    int depth = 1;
    long quotes = 0; // Has an odd number of bits within a string.
    int at = from + 1;
    while (at < close) {
      for (; at <= lastWord; at += Long.BYTES) {
        long word = Words.at(in, at);
        long stops =
            HIGH_BITS
                & (firstZero(word ^ openers)
                    | firstZero(word ^ closers)
                    | firstZero(word ^ BACKSLASHES));
        if (stops != 0) {
          quotes ^= zeros(word ^ QUOTES) & (stops ^ (stops - 1));
          at += Words.firstMarked(stops);
          break;
        }
        quotes ^= zeros(word ^ QUOTES);
      }
      int c = in[at++];
      if (c == '\\') {
        at++;
      } else if (c == '"') {
        quotes ^= 1;
      } else if (Long.bitCount(quotes) % 2 == 0 && c == opener) {
        depth++;
      } else if (Long.bitCount(quotes) % 2 == 0 && c == closer && --depth == 0) {
        break;
      }
    }
    return at;
  }

  /** Marks the first byte that is zero. Later marks, and all other bits, mean nothing. */
  private static long firstZero(long word) {
    return (word - ONES) & ~word;
  }

  /** Marks exactly the bytes that are zero. */
  private static long zeros(long word) {
    return ~(((word & ~HIGH_BITS) + ~HIGH_BITS) | word) & HIGH_BITS;
  }

  private int endOfString(int quote) {
    int at = quote + 1;
    while (at < close && json[at] != '"') {
      at += json[at] == '\\' ? 2 : 1;
    }
    return at + 1;
  }
}
