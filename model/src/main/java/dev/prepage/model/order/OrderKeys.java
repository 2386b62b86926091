package dev.prepage.model.order;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.prepage.model.Bytes;
import dev.prepage.model.Words;
import dev.prepage.model.json.Decimal;
import java.util.ArrayList;
import java.util.List;

/**
 * Encodes values so that their unsigned bytes compare as the values do. No encoding is the start of
 * another, so they can be joined, and inverted to descend.
 *
 * <p>A part of a key or group is each UTF-8 byte plus one, then zero. A sort value starts with a
 * byte that tells its kind and rough size, and is never 0x00 or 0xFF.
 */
public final class OrderKeys {
  /** Stands for an absent value that is less than any other. */
  public static final int FIRST = 0x00;

  /** Stands for an absent value that comes after any other, in either direction. */
  static final int LAST = 0xFF;

  private static final int TIME_BEFORE_1970 = 0x10;
  private static final int TIME_UNTIL_2106 = 0x11;
  private static final int TIME_AFTER_2106 = 0x12;

  // Negative numbers are positive ones inverted, so they start with 0x37 to 0x77.
  private static final int ZERO = 0x80;
  private static final int TINY_NUMBER = 0x88;
  private static final int EXPONENT_ZERO = 0xA0;
  private static final int HUGE_NUMBER = 0xC8;

  private static final int TEXT = 0xE0;
  static final int NATURAL = 0xE1;

  static final int FALSE = 0x20;
  static final int TRUE = 0x21;

  private OrderKeys() {}

  /** Decodes a key or a group. */
  public static List<String> parts(byte[] bytes, int offset, int length) {
    List<String> parts = new ArrayList<>();
    Bytes part = new Bytes(length);
    for (int at = offset; at < offset + length; at++) {
      if (bytes[at] == 0) {
        parts.add(part.toString());
        part.clear();
      } else {
        part.appendByte(bytes[at] - 1);
      }
    }
    return parts;
  }

  /** Encodes a key or a group. */
  public static byte[] ofParts(List<String> parts) {
    Bytes encoded = new Bytes(32);
    for (String part : parts) {
      appendPart(encoded, part);
    }
    return encoded.toArray();
  }

  public static void appendPart(Bytes to, String part) {
    byte[] utf8 = part.getBytes(UTF_8);
    appendPart(to, utf8, 0, utf8.length);
  }

  public static void appendPart(Bytes to, byte[] utf8, int start, int end) {
    int at = to.extend(end - start + 1);
    byte[] target = to.array();
    int from = start;
    // UTF-8 has no 0xFF, so nothing carries from one byte to the next.
    for (; from <= end - Long.BYTES; from += Long.BYTES, at += Long.BYTES) {
      Words.put(target, at, Words.at(utf8, from) + Words.ONES);
    }
    for (; from < end; from++) {
      target[at++] = (byte) (utf8[from] + 1);
    }
    target[at] = 0;
  }

  static void appendText(Bytes to, byte[] utf8, int start, int end) {
    appendPart(to.appendByte(TEXT), utf8, start, end);
  }

  /** Appends encoded parts as a sort value. They compare with a text as their first part does. */
  static void appendKey(Bytes to, Bytes parts) {
    to.appendByte(TEXT).append(parts);
  }

  public static void appendTime(Bytes to, long epochSecond, int nano) {
    if (epochSecond >>> Integer.SIZE == 0) {
      to.appendByte(TIME_UNTIL_2106).appendLong(epochSecond << Integer.SIZE | nano);
    } else {
      to.appendByte(epochSecond < 0 ? TIME_BEFORE_1970 : TIME_AFTER_2106);
      to.appendLong(epochSecond).appendInt(nano);
    }
  }

  /** Appends the exponent, then two digits a byte, with the low bit set while more follow. */
  public static void appendNumber(Bytes to, Decimal number) {
    int precision = number.precision();
    if (precision == 0) {
      to.appendByte(ZERO);
      return;
    }
    int start = to.length();
    long size = EXPONENT_ZERO + number.exponent();
    if (size > TINY_NUMBER && size < HUGE_NUMBER) {
      to.appendByte((int) size);
    } else {
      to.appendByte(size <= TINY_NUMBER ? TINY_NUMBER : HUGE_NUMBER).appendLong(number.exponent());
    }
    for (int index = 0; index < precision; index += 2) {
      int pair = number.digit(index) * 10 + number.digit(index + 1L);
      to.appendByte(2 * pair + (index + 2 < precision ? 1 : 0));
    }
    if (number.negative()) {
      invert(to, start);
    }
  }

  static void invert(Bytes key, int start) {
    byte[] bytes = key.array();
    int at = start;
    for (; at <= key.length() - Long.BYTES; at += Long.BYTES) {
      Words.put(bytes, at, ~Words.at(bytes, at));
    }
    for (; at < key.length(); at++) {
      bytes[at] = (byte) ~bytes[at];
    }
  }
}
