package dev.prepage.store.file.json;

import dev.prepage.store.file.content.ByteSearch;

/**
 * Finds where one record ends, a piece of input at a time, by following its strings and brackets.
 *
 * <p>A record whose brackets or quotes do not pair up is broken. It then ends with its own lines:
 * the first, those indented further, and the one that closes it. So a broken line of JSON Lines
 * costs that line, and a broken pretty-printed object costs that object.
 */
final class RecordEnd {
  private enum State {
    STRUCTURE,
    STRING,
    ESCAPE,
    CLOSED,
    CLOSED_WITH_COMMA,
    REST_OF_LINE,
    INDENT,
    FOUND
  }

  private static final long NONE = -1;

  private State state = State.FOUND;
  private boolean inArray;
  private boolean ownLinesOnly;
  private boolean broken;
  private byte closer;
  private byte lastVisible;
  private long depth;
  private long firstIndent;
  private long indent;
  private long lineEnd;
  private long ownLinesEnd;
  private long end;

  void begin(byte first, long lineIndent, boolean element) {
    closer = (byte) (first == '{' ? '}' : first == '[' ? ']' : 0);
    state = closer != 0 || element ? State.STRUCTURE : State.REST_OF_LINE;
    inArray = element;
    firstIndent = lineIndent;
    ownLinesOnly = false;
    broken = false;
    depth = 0;
    ownLinesEnd = NONE;
  }

  /** Ends the record with its own lines at the latest, which spares going back to them. */
  void keepToOwnLines() {
    ownLinesOnly = true;
    if (ownLinesEnd != NONE) {
      markBroken();
    }
  }

  boolean found() {
    return state == State.FOUND;
  }

  boolean broken() {
    return broken;
  }

  /** The position after the record, once found. It may lie before what was last looked at. */
  long end() {
    return end;
  }

  /** The last byte looked at that was not blank. */
  byte lastVisible() {
    return lastVisible;
  }

  /** Looks on until the end is found or the bytes run out, and returns the index reached. */
  int advance(byte[] bytes, int from, int to, long base) {
    int i = from;
    while (i < to && state != State.FOUND) {
      int before = i;
      i =
          switch (state) {
            case STRUCTURE -> structure(bytes, i, to, base);
            case STRING -> string(bytes, i, to, base);
            case ESCAPE -> escape(bytes[i], i);
            case CLOSED, CLOSED_WITH_COMMA -> follower(bytes[i], i);
            case REST_OF_LINE -> restOfLine(bytes, i, to, base);
            case INDENT -> indent(bytes, i, to);
            case FOUND -> i;
          };
      int visibleEnd = ByteSearch.trimmedEnd(bytes, before, i);
      if (visibleEnd > before) {
        lastVisible = bytes[visibleEnd - 1];
      }
    }
    return i;
  }

  void endOfInput(long position) {
    if (state != State.CLOSED && state != State.CLOSED_WITH_COMMA) {
      broken = closer != 0;
      end = ownLinesEnd == NONE ? position : ownLinesEnd;
    }
    state = State.FOUND;
  }

  private int structure(byte[] bytes, int from, int to, long base) {
    for (int i = from; i < to; i++) {
      byte next = bytes[i];
      if (next == '"') {
        i = ByteSearch.stringStop(bytes, i + 1, to);
        if (i == to || bytes[i] != '"') {
          state = State.STRING;
          return i;
        }
      } else if (next == '\n') {
        return newline(i, base);
      } else if (next == '{' || next == '[') {
        depth++;
      } else if (depth == 0) {
        if (next == ',' || next == ']') {
          foundAt(base + i);
          return i;
        }
      } else if ((next == '}' || next == ']') && --depth == 0 && closer != 0) {
        end = base + i + 1;
        state = State.CLOSED;
        if (next != closer) {
          markBroken();
        }
        return i + 1;
      }
    }
    return to;
  }

  private int string(byte[] bytes, int from, int to, long base) {
    int i = ByteSearch.stringStop(bytes, from, to);
    if (i == to) {
      return to;
    }
    if (bytes[i] == '\n') {
      markBroken();
      return found() ? i : newline(i, base);
    }
    state = bytes[i] == '"' ? State.STRUCTURE : State.ESCAPE;
    return i + 1;
  }

  private int escape(byte escaped, int i) {
    state = State.STRING;
    return escaped == '\n' ? i : i + 1;
  }

  /** Rubbish on the line of a closing bracket belongs to the record, and spoils it. */
  private int follower(byte next, int i) {
    boolean startsAnother = next == '{' || next == '[' || next == (byte) 0xef;
    if (next == '\n'
        || (state == State.CLOSED && startsAnother)
        || (inArray && (next == ',' || next == ']'))) {
      state = State.FOUND;
      return i;
    }
    if (next == ',' && state == State.CLOSED) {
      state = State.CLOSED_WITH_COMMA;
    } else if (!ByteSearch.isBlank(next)) {
      markBroken();
    }
    return i + 1;
  }

  private int restOfLine(byte[] bytes, int from, int to, long base) {
    int i = ByteSearch.newline(bytes, from, to);
    return i == to ? to : newline(i, base);
  }

  private int newline(int i, long base) {
    if (closer == 0) {
      foundAt(base + i);
      return i;
    }
    lineEnd = base + i;
    indent = 0;
    state = State.INDENT;
    return i + 1;
  }

  private int indent(byte[] bytes, int from, int to) {
    int i = from;
    for (; i < to && ByteSearch.isBlank(bytes[i]); i++) {
      indent = bytes[i] == '\n' ? 0 : indent + 1;
    }
    if (i < to) {
      startLine(bytes[i]);
    }
    return i;
  }

  private void startLine(byte first) {
    boolean valueMayFollow = lastVisible == ':' || lastVisible == ',' || lastVisible == '[';
    boolean another = first == '{' && !valueMayFollow;
    boolean own = !another && (indent > firstIndent || (indent == firstIndent && first == closer));
    if (!own && ownLinesEnd == NONE) {
      ownLinesEnd = lineEnd;
    }
    if (broken || another || (ownLinesOnly && !own)) {
      markBroken();
    } else {
      state = State.STRUCTURE;
    }
  }

  private void markBroken() {
    broken = true;
    if (ownLinesEnd == NONE) {
      state = State.REST_OF_LINE;
    } else {
      foundAt(ownLinesEnd);
    }
  }

  private void foundAt(long position) {
    end = position;
    state = State.FOUND;
  }
}
