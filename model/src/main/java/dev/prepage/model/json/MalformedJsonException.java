package dev.prepage.model.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HexFormat;
import java.util.regex.Pattern;

/** Says why bytes are not JSON, and where. It has no stack trace: bad input is no surprise. */
public final class MalformedJsonException extends Exception {
  private static final long serialVersionUID = 1;
  private static final int LONGEST_WORD = 20;

  private static final Pattern IN_FIRST_LINE = Pattern.compile("^not JSON at column (\\d+)");

  private MalformedJsonException(String message) {
    super(message, null, false, false);
  }

  /** Names the column in characters, and the line too where the value has several. */
  static MalformedJsonException at(byte[] text, int start, int at, String cause) {
    int line = 1;
    int column = 1;
    for (int i = start; i < at; i++) {
      if (text[i] == '\n') {
        line++;
        column = 1;
      } else if ((text[i] & 0xC0) != 0x80) {
        column++;
      }
    }
    String place =
        line == 1 ? "column " + column : "line " + line + ", column " + column + " of the value";
    return new MalformedJsonException("not JSON at " + place + ": " + cause);
  }

  /** A message, for a value that starts at this column of its line. Other messages stay. */
  public static String startingAt(long column, String message) {
    return IN_FIRST_LINE
        .matcher(message)
        .replaceFirst(
            found -> "not JSON at column " + (Long.parseLong(found.group(1)) + column - 1));
  }

  /** Describes what stands at a place where something else was expected. */
  static String describe(byte[] text, int at, int end) {
    if (at >= end) {
      return "the end of the value";
    }
    int c = text[at] & 0xFF;
    if (c < ' ' || c > '~') {
      return "the byte 0x" + HexFormat.of().withUpperCase().toHexDigits(text[at]);
    }
    int wordEnd = at;
    while (wordEnd < Math.min(end, at + LONGEST_WORD) && Character.isLetter(text[wordEnd])) {
      wordEnd++;
    }
    String found = new String(text, at, Math.max(1, wordEnd - at), UTF_8);
    return c == '\'' ? "a single quote" : "'" + found + "'";
  }
}
