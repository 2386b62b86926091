package dev.prepage.model.entry;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.prepage.model.Bytes;
import dev.prepage.model.json.JsonText;
import dev.prepage.model.time.IsoTimes;
import dev.prepage.model.time.Moment;

/** One field's value, as a reused view. Its text is UTF-8, without quotes or escapes. */
final class FieldValue {
  enum Type {
    ABSENT,
    NULL,
    /** A string or a boolean. */
    TEXT,
    NUMBER,
    /** A time that was never text: {@code @modified}, or an exporter's count of seconds. */
    TIME,
    ARRAY,
    OBJECT
  }

  private final Bytes scratch = new Bytes(64);
  private final Moment time = new Moment();
  private final Wrappers wrappers = new Wrappers();

  private Type type = Type.ABSENT;
  private byte[] bytes = scratch.array();
  private int start;
  private int end;
  private boolean wholeCharacters;
  private boolean unprintedTime;
  private boolean inQuotes;
  private boolean literal;

  /** Takes compact JSON, and looks inside the objects that exporters wrap values in. */
  FieldValue setJson(byte[] json, int from, int to) {
    setPlainJson(json, from, to);
    if (type == Type.OBJECT) {
      wrappers.unwrap(this);
    }
    return this;
  }

  /** Takes a JSON string, with its quotes, that is known to have no escapes. */
  FieldValue setPlainString(byte[] json, int from, int to) {
    set(Type.TEXT, json, from + 1, to - 1);
    inQuotes = true;
    return this;
  }

  void setPlainJson(byte[] json, int from, int to) {
    switch (json[from]) {
      case '"' -> setString(json, from + 1, to - 1);
      case '{' -> set(Type.OBJECT, json, from, to);
      case '[' -> set(Type.ARRAY, json, from, to);
      case 'n' -> set(Type.NULL, json, from, to);
      case 't', 'f' -> set(Type.TEXT, json, from, to).literal = true;
      default -> set(Type.NUMBER, json, from, to);
    }
  }

  private void setString(byte[] json, int from, int to) {
    if (JsonText.hasEscapes(json, from, to)) {
      boolean whole = JsonText.appendUnescaped(scratch.clear(), json, from, to);
      set(Type.TEXT, scratch.array(), 0, scratch.length());
      wholeCharacters = whole;
    } else {
      set(Type.TEXT, json, from, to);
    }
  }

  FieldValue setText(String text) {
    scratch.clear().append(text);
    return set(Type.TEXT, scratch.array(), 0, scratch.length());
  }

  FieldValue setAbsent() {
    return set(Type.ABSENT, bytes, 0, 0);
  }

  /** Makes this a time, and returns it to be set. */
  Moment setTime() {
    set(Type.TIME, bytes, 0, 0);
    unprintedTime = true;
    return time;
  }

  FieldValue set(Type type, byte[] bytes, int start, int end) {
    this.type = type;
    this.bytes = bytes;
    this.start = start;
    this.end = end;
    wholeCharacters = true;
    inQuotes = false;
    literal = false;
    unprintedTime = false;
    return this;
  }

  Type type() {
    return type;
  }

  boolean isMissing() {
    return type == Type.ABSENT || type == Type.NULL;
  }

  /** Whether it is JSON's own {@code true} or {@code false}, and not a string. */
  boolean isBoolean() {
    return literal;
  }

  boolean isContainer() {
    return type == Type.ARRAY || type == Type.OBJECT;
  }

  /** False if the text had half of a surrogate pair, and so is not what the entry says. */
  boolean hasWholeCharacters() {
    return wholeCharacters;
  }

  Moment time() {
    return time;
  }

  /** Holds the text, or a container's JSON, from {@link #start} to {@link #end}. */
  byte[] bytes() {
    if (unprintedTime) {
      printTime();
    }
    return bytes;
  }

  int start() {
    return start;
  }

  int end() {
    if (unprintedTime) {
      printTime();
    }
    return end;
  }

  int length() {
    return end() - start;
  }

  /** Appends the text as a JSON string. */
  void appendQuoted(Bytes to) {
    if (inQuotes) {
      to.append(bytes, start - 1, end - start + 2);
    } else {
      JsonText.appendQuoted(to, bytes(), start, end());
    }
  }

  private void printTime() {
    IsoTimes.append(scratch.clear(), time);
    set(Type.TIME, scratch.array(), 0, scratch.length());
  }

  /** The start of the value, for a message. */
  String excerpt() {
    String text = new String(bytes(), start, Math.min(length(), 400), UTF_8);
    if (type == Type.TEXT && !literal) {
      return JsonText.excerpt(text);
    }
    return text.length() <= 60 ? text : text.substring(0, text.offsetByCodePoints(0, 30)) + "...";
  }
}
