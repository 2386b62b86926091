package dev.prepage.model.order;

import dev.prepage.model.Bytes;

/**
 * Encodes text so that its bytes compare in natural order. Once the text is {@linkplain Folding
 * folded}, its end comes first, then spaces and ASCII punctuation, then runs of digits by their
 * value, then all else by code point. An instance serves one thread.
 */
final class NaturalKeys {
  private static final int END = 0;

  /** A number starts with this plus its count of digits, without leading zeros. */
  private static final int NUMBER = 0x44;

  /** From here on, the count follows in four bytes. The letters come next. */
  private static final int LONG_NUMBER = 'a' - 1;

  /** What each byte that is no digit becomes. */
  private static final byte[] WEIGHTS = weights();

  private final Bytes folded = new Bytes(64);

  void append(Bytes to, byte[] utf8, int start, int end) {
    if (isAscii(utf8, start, end)) {
      appendFolded(to, utf8, start, end);
    } else {
      Folding.append(folded.clear(), utf8, start, end);
      appendFolded(to, folded.array(), 0, folded.length());
    }
  }

  private static void appendFolded(Bytes to, byte[] text, int start, int end) {
    // At worst, every other byte is a number of one digit.
    int out = to.extend(2 * (end - start) + 1);
    byte[] key = to.array();
    int at = start;
    while (at < end) {
      if (!isDigit(text[at])) {
        key[out++] = WEIGHTS[text[at++] & 0xFF];
        continue;
      }
      while (at < end && text[at] == '0') {
        at++;
      }
      int first = at;
      while (at < end && isDigit(text[at])) {
        at++;
      }
      out = putNumber(key, out, text, first, at - first);
    }
    key[out++] = END;
    to.truncate(out);
  }

  private static int putNumber(byte[] key, int start, byte[] text, int first, int digits) {
    int out = start;
    key[out++] = (byte) Math.min(NUMBER + digits, LONG_NUMBER);
    for (int shift = 24; NUMBER + digits >= LONG_NUMBER && shift >= 0; shift -= Byte.SIZE) {
      key[out++] = (byte) (digits >>> shift);
    }
    System.arraycopy(text, first, key, out, digits);
    return out + digits;
  }

  private static boolean isAscii(byte[] text, int start, int end) {
    int bits = 0;
    for (int at = start; at < end; at++) {
      bits |= text[at];
    }
    return bits >= 0;
  }

  private static boolean isDigit(int c) {
    return c >= '0' && c <= '9';
  }

  private static byte[] weights() {
    byte[] weights = new byte[256];
    int punctuation = END;
    for (int c = 0; c < weights.length; c++) {
      boolean letter = (c | 0x20) >= 'a' && (c | 0x20) <= 'z';
      weights[c] = (byte) (letter ? c | 0x20 : c >= 0x80 || isDigit(c) ? c : ++punctuation);
    }
    return weights;
  }
}
