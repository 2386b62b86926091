package dev.prepage.model.time;

/** A place in the text of a time, and the ways to move on from it. */
final class TimeText {
  private static final int LONGEST_NUMBER = 9;

  private byte[] text = {};
  private int at;
  private int end;
  private int length;

  void reset(byte[] text, int start, int end) {
    this.text = text;
    this.at = start;
    this.end = end;
  }

  boolean atEnd() {
    return at >= end;
  }

  /** A byte ahead, from 0; zero past the end. */
  int peek(int ahead) {
    return at + ahead < end ? text[at + ahead] : 0;
  }

  boolean isDigit(int ahead) {
    int c = peek(ahead);
    return c >= '0' && c <= '9';
  }

  boolean isLetter() {
    int c = peek(0) | 0x20;
    return c >= 'a' && c <= 'z';
  }

  /** How many digits stand in a row from there on. */
  int digitsAhead(int ahead) {
    int count = 0;
    while (isDigit(ahead + count)) {
      count++;
    }
    return count;
  }

  boolean take(int c) {
    boolean found = at < end && text[at] == c;
    at += found ? 1 : 0;
    return found;
  }

  /** Takes these ASCII characters, or nothing. */
  boolean take(String expected) {
    for (int i = 0; i < expected.length(); i++) {
      if (peek(i) != expected.charAt(i)) {
        return false;
      }
    }
    at += expected.length();
    return true;
  }

  /** Takes a separator only if a digit follows it. */
  boolean takeBeforeDigit(int c) {
    return peek(0) == c && isDigit(1) && take(c);
  }

  /** Takes a run of digits, whose count {@link #length} then gives. A very long run gives -1. */
  int number() {
    int start = at;
    int value = 0;
    while (at < end && text[at] >= '0' && text[at] <= '9') {
      value = value * 10 + text[at++] - '0';
    }
    length = at - start;
    return length > LONGEST_NUMBER ? -1 : value;
  }

  /** Takes a number that must have two digits; otherwise gives 99, which is no minute or second. */
  int pair() {
    int value = number();
    return length == 2 ? value : 99;
  }

  /** Takes the digits after a decimal point, and gives the first nine as nanoseconds. */
  int nanos() {
    int nano = 0;
    for (int place = 0; place < 9; place++) {
      nano = nano * 10 + (isDigit(0) ? text[at++] - '0' : 0);
    }
    at += digitsAhead(0);
    return nano;
  }

  /** Takes a run of letters, and gives them as {@link TimeWords} packs them. */
  long word() {
    int start = at;
    long letters = 0;
    while (isLetter()) {
      letters = TimeWords.pack(letters, text[at++]);
    }
    length = at - start;
    return length > TimeWords.LONGEST ? -1 : letters;
  }

  /** The length of the number or word last taken. */
  int length() {
    return length;
  }

  /** Skips commas and spaces, among them the no-break ones that locale data puts before AM. */
  void skipSpacing() {
    while (at < end) {
      if (text[at] == ' ' || text[at] == ',') {
        at++;
      } else if (text[at] == (byte) 0xC2 && peek(1) == (byte) 0xA0) {
        at += 2;
      } else if (text[at] == (byte) 0xE2 && peek(1) == (byte) 0x80 && peek(2) == (byte) 0xAF) {
        at += 3;
      } else {
        return;
      }
    }
  }

  /** Takes all that is left, if it ends with this byte. */
  boolean takeRestEndingIn(int last) {
    boolean found = text[end - 1] == last;
    at = found ? end : at;
    return found;
  }

  /** Takes all that is left, if it is a number such as {@code 0.25}. */
  boolean takeRestAsNumber() {
    at += digitsAhead(0);
    if (takeBeforeDigit('.')) {
      at += digitsAhead(0);
    }
    return atEnd();
  }
}
