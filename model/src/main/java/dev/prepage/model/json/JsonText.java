package dev.prepage.model.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.prepage.model.Bytes;
import dev.prepage.model.Words;
import java.util.HexFormat;
import java.util.List;

/** Turns text into JSON strings and back. */
public final class JsonText {
  private static final String ESCAPED = "\"\\\b\f\n\r\t";
  private static final String ESCAPE_LETTERS = "\"\\bfnrt";
  private static final int EXCERPT_CHARACTERS = 60;

  private JsonText() {}

  /** The one way a string is written into a page: only what JSON must escape is escaped. */
  public static void appendQuoted(Bytes to, String text) {
    byte[] utf8 = text.getBytes(UTF_8);
    appendQuoted(to, utf8, 0, utf8.length);
  }

  /** The same, for text that is UTF-8 already. */
  public static void appendQuoted(Bytes to, byte[] utf8, int start, int end) {
    to.appendByte('"');
    int copied = start;
    for (int at = afterPlainWords(utf8, start, end); at < end; at++) {
      int c = utf8[at] & 0xFF;
      if (c < ' ' || c == '"' || c == '\\') {
        appendEscape(to.append(utf8, copied, at - copied), c);
        copied = at + 1;
      }
    }
    to.append(utf8, copied, end - copied).appendByte('"');
  }

  /**
   * Appends an array of strings, where a generator for each page or index row would cost too much.
   */
  public static Bytes appendArray(Bytes to, List<String> texts) {
    to.appendByte('[');
    for (int i = 0; i < texts.size(); i++) {
      appendQuoted(i == 0 ? to : to.appendByte(','), texts.get(i));
    }
    return to.appendByte(']');
  }

  private static void appendEscape(Bytes to, int c) {
    int known = ESCAPED.indexOf(c);
    to.appendByte('\\');
    if (known >= 0) {
      to.appendByte(ESCAPE_LETTERS.charAt(known));
    } else {
      to.append("u00").append(HexFormat.of().toHexDigits((byte) c));
    }
  }

  /** Quotes the start of a user's text, so that it is safe and short in a one-line message. */
  public static String excerpt(String text) {
    boolean cut = text.codePointCount(0, text.length()) > EXCERPT_CHARACTERS;
    Bytes quoted = new Bytes();
    appendQuoted(
        quoted, cut ? text.substring(0, text.offsetByCodePoints(0, EXCERPT_CHARACTERS)) : text);
    return cut ? quoted + "..." : quoted.toString();
  }

  /** Whether what stands between a JSON string's quotes differs from its text. */
  public static boolean hasEscapes(byte[] json, int start, int end) {
    for (int at = afterPlainWords(json, start, end); at < end; at++) {
      if (json[at] == '\\') {
        return true;
      }
    }
    return false;
  }

  private static int afterPlainWords(byte[] text, int start, int end) {
    int at = start;
    while (at <= end - Long.BYTES && JsonTokens.specialBytes(Words.at(text, at)) == 0) {
      at += Long.BYTES;
    }
    return at;
  }

  /**
   * Appends, as UTF-8, the text of what stands between a valid JSON string's quotes.
   *
   * @return false if it holds half of a surrogate pair, which UTF-8 lacks; U+FFFD stands for that
   */
  public static boolean appendUnescaped(Bytes to, byte[] json, int start, int end) {
    boolean whole = true;
    int at = start;
    while (at < end) {
      if (json[at] != '\\') {
        to.appendByte(json[at++]);
      } else if (json[at + 1] != 'u') {
        int known = ESCAPE_LETTERS.indexOf(json[at + 1]);
        to.appendByte(known < 0 ? '/' : ESCAPED.charAt(known));
        at += 2;
      } else {
        char unit = unitAt(json, at);
        at += 6;
        char next = at < end && json[at] == '\\' && json[at + 1] == 'u' ? unitAt(json, at) : 0;
        if (Character.isSurrogatePair(unit, next)) {
          appendCodePoint(to, Character.toCodePoint(unit, next));
          at += 6;
        } else {
          whole &= !Character.isSurrogate(unit);
          appendCodePoint(to, Character.isSurrogate(unit) ? 0xFFFD : unit);
        }
      }
    }
    return whole;
  }

  private static char unitAt(byte[] json, int escape) {
    int unit = 0;
    for (int at = escape + 2; at < escape + 6; at++) {
      unit = unit << 4 | HexFormat.fromHexDigit(json[at]);
    }
    return (char) unit;
  }

  private static void appendCodePoint(Bytes to, int codePoint) {
    if (codePoint < 0x80) {
      to.appendByte(codePoint);
      return;
    }
    int following = codePoint < 0x800 ? 1 : codePoint < 0x10000 ? 2 : 3;
    to.appendByte((0xFF80 >> following) | (codePoint >> (6 * following)));
    while (following-- > 0) {
      to.appendByte(0x80 | ((codePoint >> (6 * following)) & 0x3F));
    }
  }
}
