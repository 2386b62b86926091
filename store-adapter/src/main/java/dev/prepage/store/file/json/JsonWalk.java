package dev.prepage.store.file.json;

import dev.prepage.model.Bytes;
import dev.prepage.model.Limits;
import dev.prepage.model.PrepageException;
import dev.prepage.model.json.JsonScanner;
import dev.prepage.model.json.JsonText;
import dev.prepage.model.json.MalformedJsonException;
import dev.prepage.store.file.content.ByteSearch;
import dev.prepage.store.file.content.LineCounter;
import dev.prepage.store.file.content.ListedFile;
import dev.prepage.store.file.content.Window;
import java.io.IOException;

/**
 * Steps through JSON of any size, a value at a time. It follows strings and brackets, and leaves
 * the rest of a value unchecked. Where they do not pair up, it refuses the file.
 */
final class JsonWalk {
  static final int END = -1;

  private static final int LOOKAHEAD = 256;

  private final ListedFile file;
  private final Window window;
  private final long firstPosition;
  private final JsonScanner names = new JsonScanner();
  private final Bytes unescaped = new Bytes();
  private int index;
  private long valueStart;

  JsonWalk(ListedFile file, Window window) {
    this.file = file;
    this.window = window;
    firstPosition = window.start();
  }

  long position() {
    return window.start() + index;
  }

  /** Passes blanks, and returns the next byte without passing it. */
  int peek() throws IOException {
    while (true) {
      if (index + LOOKAHEAD > window.length() && !window.atEnd()) {
        fill(position());
      } else if (index == window.length()) {
        return END;
      } else if (ByteSearch.isBlank(window.bytes()[index])) {
        index++;
      } else if (window.hasByteOrderMark(index)) {
        index += Window.BYTE_ORDER_MARK_BYTES;
      } else {
        return window.bytes()[index] & 0xff;
      }
    }
  }

  /** Passes the next byte if it is this one. */
  boolean take(int expected) throws IOException {
    boolean found = peek() == expected;
    index += found ? 1 : 0;
    return found;
  }

  /** Whether the next value is an array of objects or an empty one, and not a row of values. */
  boolean startsPage() throws IOException {
    if (peek() != '[') {
      return false;
    }
    int limit = Math.min(window.length(), index + LOOKAHEAD);
    int next = index + 1;
    while (next < limit && ByteSearch.isBlank(window.bytes()[next])) {
      next++;
    }
    return next == limit || window.has(next, "{") || window.has(next, "]");
  }

  /** Passes a member's name and its colon. */
  String name() throws IOException {
    if (peek() != '"' || !passValue()) {
      throw expected("a name in double quotes");
    }
    try {
      names.scan(window.bytes(), valueOffset(), valueLength());
    } catch (MalformedJsonException e) {
      throw refusal(valueStart, "this name is not a JSON string in UTF-8");
    }
    JsonText.appendUnescaped(unescaped.clear(), window.bytes(), valueOffset() + 1, index - 1);
    if (!take(':')) {
      throw expected("':'");
    }
    return unescaped.toString();
  }

  /**
   * Passes a value, and returns whether it is within an entry's limit and so still in the window.
   */
  boolean passValue() throws IOException {
    int first = peek();
    valueStart = position();
    if (first == '"' || first == '{' || first == '[') {
      passPaired();
    } else {
      while (hasMore() && !endsWord(window.bytes()[index])) {
        index++;
      }
      if (position() == valueStart) {
        throw expected("a value");
      }
    }
    return position() - valueStart <= Limits.ENTRY_BYTES;
  }

  byte[] bytes() {
    return window.bytes();
  }

  long valueStart() {
    return valueStart;
  }

  int valueOffset() {
    return window.indexOf(valueStart);
  }

  int valueLength() {
    return index - valueOffset();
  }

  PrepageException expected(String what) throws IOException {
    return peek() == END ? truncated() : refusal(position(), "not JSON: expected " + what);
  }

  PrepageException refusal(long position, String cause) {
    try (var lines = new LineCounter()) {
      String place =
          lines
              .find(file, position - firstPosition)
              .map(spot -> ":" + spot.line() + ":" + spot.column())
              .orElse("");
      return PrepageException.refused(file.name() + place + ": " + cause);
    }
  }

  private void passPaired() throws IOException {
    long depth = 0;
    do {
      if (!hasMore()) {
        throw truncated();
      }
      byte next = window.bytes()[index++];
      if (next == '"') {
        passRestOfString();
      } else if (next == '{' || next == '[') {
        depth++;
      } else if (next == '}' || next == ']') {
        depth--;
      }
    } while (depth > 0);
  }

  private void passRestOfString() throws IOException {
    while (hasMore()) {
      index = ByteSearch.stringStop(window.bytes(), index, window.length());
      if (index < window.length()) {
        byte stop = window.bytes()[index++];
        if (stop == '"') {
          return;
        }
        if (stop == '\n') {
          throw refusal(position() - 1, "not JSON: the line ends inside a string");
        }
        index += hasMore() ? 1 : 0;
      }
    }
    throw truncated();
  }

  private boolean hasMore() throws IOException {
    if (index == window.length() && !window.atEnd()) {
      fill(position() - valueStart <= Limits.ENTRY_BYTES ? valueStart : position());
    }
    return index < window.length();
  }

  private void fill(long keepFrom) throws IOException {
    long position = position();
    window.fill(keepFrom);
    index = window.indexOf(position);
  }

  private PrepageException truncated() {
    return PrepageException.refused(
        file.name()
            + ": the JSON is never closed, so it is truncated or has a stray quote or bracket;"
            + " export it again");
  }

  private static boolean endsWord(byte next) {
    return ByteSearch.isBlank(next) || ",:\"[]{}".indexOf(next) >= 0;
  }
}
