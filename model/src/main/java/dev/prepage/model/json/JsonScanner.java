package dev.prepage.model.json;

import dev.prepage.model.Bytes;
import dev.prepage.model.Limits;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * In one pass, checks that bytes are one JSON value (RFC 8259, in UTF-8), drops the whitespace
 * between its tokens, and finds the wanted fields. Where an object repeats a name, the last counts.
 *
 * <p>A value without such whitespace is not copied. An instance serves one thread, and its results
 * hold until the next scan.
 */
public final class JsonScanner {
  private static final int KNOWN_NAMES = 64;

  private final JsonTokens tokens = new JsonTokens();
  private final WantedField root = new WantedField("");
  private final Bytes compacted = new Bytes();
  private final Bytes unescapedName = new Bytes();

  private final KnownName[] knownNames = new KnownName[KNOWN_NAMES];
  private int namesSeen;
  private boolean withinLine;
  private byte[] in = {};
  private int inEnd;
  private int copiedUpTo;

  /** Subtracting this from a place in the input gives its place in the value without whitespace. */
  private int shift;

  private byte[] json = in;
  private int start;
  private int end;

  public JsonScanner() {
    forgetNames();
  }

  /** Looks for this field in every later scan. */
  public WantedField want(FieldPath path) {
    forgetNames();
    WantedField field = root;
    for (String step : path.steps()) {
      field = field.add(step);
    }
    return field;
  }

  WantedField root() {
    forgetNames();
    return root;
  }

  /** Scans a value, which may have whitespace around it and a byte order mark before it. */
  public void scan(byte[] bytes, int offset, int length) throws MalformedJsonException {
    int from = startsWithByteOrderMark(bytes, offset, length) ? offset + 3 : offset;
    withinLine = false;
    int next = scanFirst(bytes, from, offset + length);
    if (next < inEnd) {
      throw tokens.expected("the end of the value", next);
    }
  }

  /**
   * Scans a value that fills a line, and so finds where the line ends.
   *
   * @return where the next line starts, or -1 if the line is anything else or reaches the limit
   */
  public int scanLine(byte[] bytes, int offset, int limit) {
    withinLine = true;
    try {
      int next = scanFirst(bytes, offset, limit);
      return tokens.peek(next) == '\n' ? next + 1 : -1;
    } catch (MalformedJsonException e) {
      return -1;
    }
  }

  /** Returns where the whitespace after the value ends. */
  private int scanFirst(byte[] bytes, int from, int limit) throws MalformedJsonException {
    in = bytes;
    inEnd = limit;
    tokens.reset(bytes, from, limit);
    int first = endOfWhitespace(from);
    copiedUpTo = first;
    shift = first;
    namesSeen = 0;
    compacted.clear();
    root.forgetChildren();
    int last = value(first, root, 0);
    if (copiedUpTo == first) {
      json = bytes;
      start = first;
    } else {
      json = compacted.append(bytes, copiedUpTo, last - copiedUpTo).array();
      start = 0;
    }
    end = start + last - shift;
    return endOfWhitespace(last);
  }

  private void forgetNames() {
    Arrays.setAll(knownNames, unused -> new KnownName());
  }

  private static boolean startsWithByteOrderMark(byte[] bytes, int offset, int length) {
    return length >= 3
        && bytes[offset] == (byte) 0xEF
        && bytes[offset + 1] == (byte) 0xBB
        && bytes[offset + 2] == (byte) 0xBF;
  }

  /** Holds the value, without whitespace, from {@link #start()} to {@link #end()}. */
  public byte[] json() {
    return json;
  }

  public int start() {
    return start;
  }

  /** Where the value of a field that is present starts in {@link #json}. */
  public int start(WantedField field) {
    return start + field.start;
  }

  public int end() {
    return end;
  }

  public int end(WantedField field) {
    return start + field.end;
  }

  private int value(int at, @Nullable WantedField wanted, int depth) throws MalformedJsonException {
    int first = tokens.peek(at);
    if (first == '"') {
      return tokens.string(at);
    }
    if ((first >= '0' && first <= '9') || first == '-') {
      return tokens.number(at);
    }
    return switch (first) {
      case '{' -> object(at, wanted, deeper(at, depth));
      case '[' -> array(at, wanted, deeper(at, depth));
      case 't' -> tokens.word(at, "true");
      case 'f' -> tokens.word(at, "false");
      case 'n' -> tokens.word(at, "null");
      default -> throw tokens.expected("a value", at);
    };
  }

  private int deeper(int at, int depth) throws MalformedJsonException {
    if (depth == Limits.ENTRY_DEPTH) {
      throw tokens.malformed(
          at, "it is nested deeper than the limit of " + Limits.ENTRY_DEPTH + " levels");
    }
    return depth + 1;
  }

  private int object(int open, @Nullable WantedField wanted, int depth)
      throws MalformedJsonException {
    int at = nextToken(open + 1);
    if (tokens.peek(at) == '}') {
      return at + 1;
    }
    while (true) {
      KnownName known = knownNames[namesSeen++ & (KNOWN_NAMES - 1)];
      int nameStart = at - shift;
      boolean recognized = at <= inEnd - KnownName.BYTES && known.isAt(in, at, wanted);
      at = nextToken(recognized ? at + known.length : name(at, wanted, known));
      WantedField member = known.member;
      if (member == null) {
        at = nextToken(tokens.peek(at) == '"' ? tokens.string(at) : value(at, null, depth));
      } else {
        member.nameStart = nameStart;
        at = nextToken(wantedValue(at, member, depth));
      }
      if (tokens.peek(at) != ',') {
        return close(at, '}');
      }
      at = nextToken(at + 1);
    }
  }

  /** Reads a name in place of the known one, and returns the place after its colon. */
  private int name(int at, @Nullable WantedField parent, KnownName known)
      throws MalformedJsonException {
    if (tokens.peek(at) != '"') {
      throw tokens.expected("a field name in double quotes", at);
    }
    int nameEnd = tokens.string(at);
    known.reset(parent, parent == null ? null : member(parent, at, nameEnd));
    int colon = nextToken(nameEnd);
    if (tokens.peek(colon) != ':') {
      throw tokens.expected("':'", colon);
    }
    if (colon == nameEnd && colon < at + KnownName.BYTES && at <= inEnd - KnownName.BYTES) {
      known.remember(in, at, colon + 1 - at);
    }
    return colon + 1;
  }

  private int array(int open, @Nullable WantedField wanted, int depth)
      throws MalformedJsonException {
    int at = nextToken(open + 1);
    if (tokens.peek(at) == ']') {
      return at + 1;
    }
    for (int index = 0; ; index++) {
      WantedField element = wanted == null ? null : wanted.element(index);
      if (element == null) {
        at = nextToken(value(at, null, depth));
      } else {
        element.nameStart = at - shift;
        at = nextToken(wantedValue(at, element, depth));
      }
      if (tokens.peek(at) != ',') {
        return close(at, ']');
      }
      at = nextToken(at + 1);
    }
  }

  private int close(int at, char bracket) throws MalformedJsonException {
    if (tokens.peek(at) != bracket) {
      throw tokens.expected("',' or '" + bracket + "'", at);
    }
    return at + 1;
  }

  private @Nullable WantedField member(WantedField parent, int nameStart, int nameEnd) {
    if (tokens.hasEscape(nameStart)) {
      JsonText.appendUnescaped(unescapedName.clear(), in, nameStart + 1, nameEnd - 1);
      return parent.member(unescapedName.array(), 0, unescapedName.length());
    }
    return parent.member(in, nameStart + 1, nameEnd - 1);
  }

  private int wantedValue(int at, WantedField field, int depth) throws MalformedJsonException {
    field.forgetChildren(); // They may be from an earlier member of the same name.
    field.start = at - shift;
    int valueEnd = value(at, field.hasChildren() ? field : null, depth);
    field.end = valueEnd - shift;
    field.plainString = in[at] == '"' && !tokens.hasEscape(at);
    return valueEnd;
  }

  private int nextToken(int at) {
    return tokens.peek(at) > ' ' ? at : dropWhitespace(at);
  }

  private int dropWhitespace(int at) {
    int next = endOfWhitespace(at);
    compacted.append(in, copiedUpTo, at - copiedUpTo);
    copiedUpTo = next;
    shift += next - at;
    return next;
  }

  private int endOfWhitespace(int from) {
    int at = from;
    while (at < inEnd && isWhitespace(in[at])) {
      at++;
    }
    return at;
  }

  private boolean isWhitespace(byte c) {
    return c == ' ' || c == '\r' || c == '\t' || (c == '\n' && !withinLine);
  }
}
