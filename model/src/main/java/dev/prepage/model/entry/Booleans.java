package dev.prepage.model.entry;

/** The spellings of true and false, which are text in a CSV file. Case does not matter. */
final class Booleans {
  static final int NEITHER = -1;

  private Booleans() {}

  /** 1 for {@code true} or PostgreSQL's {@code t}, 0 for {@code false} or {@code f}. */
  static int read(FieldValue value) {
    if (value.type() != FieldValue.Type.TEXT || value.length() > "false".length()) {
      return NEITHER;
    }
    return is(value, "true") ? 1 : is(value, "false") ? 0 : NEITHER;
  }

  /** Also takes what is a boolean only where the user says so: 1, 0, yes, no, y and n. */
  static int readDeclared(FieldValue value) {
    if (is(value, "1") || is(value, "yes")) {
      return 1;
    }
    return is(value, "0") || is(value, "no") ? 0 : read(value);
  }

  /** Whether the value is this word, or its first letter. */
  private static boolean is(FieldValue value, String word) {
    int length = value.length();
    boolean same = length == word.length() || length == 1;
    for (int i = 0; same && i < length; i++) {
      int c = value.bytes()[value.start() + i];
      same = (c >= 'A' && c <= 'Z' ? c | 0x20 : c) == word.charAt(i);
    }
    return same;
  }
}
