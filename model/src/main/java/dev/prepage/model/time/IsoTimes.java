package dev.prepage.model.time;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.prepage.model.Bytes;
import dev.prepage.model.Words;
import java.time.Instant;
import java.time.LocalDate;

/** The direct path for the common form of ISO 8601, in and out. */
public final class IsoTimes {
  private static final int DATE_LENGTH = "2021-03-04".length();
  private static final int DATE_TIME_LENGTH = "2021-03-04T05:06:07".length();

  private static final long DATE = Words.at("0000-00-".getBytes(UTF_8), 0);
  private static final long CLOCK = Words.at("00:00:00".getBytes(UTF_8), 0);
  private static final int[] NANOS_PER_LAST_DIGIT = {
    100_000_000, 10_000_000, 1_000_000, 100_000, 10_000, 1_000, 100, 10, 1
  };

  private IsoTimes() {}

  /**
   * Reads {@code 2021-03-04T05:06:07}, with a fraction or not, and then {@code Z}, {@code +01:00}
   * or nothing. Every other spelling is left to {@link SpelledTimes}. A time without an offset is
   * set as if in UTC.
   */
  static TimeForm read(byte[] text, int start, int end, Moment into) {
    if (end - start < DATE_TIME_LENGTH || (text[start + 10] != 'T' && text[start + 10] != ' ')) {
      return TimeForm.NOT_A_TIME;
    }
    long date = pairs(Words.at(text, start), DATE);
    long clock = pairs(Words.at(text, start + 11), CLOCK);
    int year = (int) (date & 0xff) * 100 + (int) ((date >>> 16) & 0xff);
    int month = (int) ((date >>> 40) & 0xff);
    int day = pair(text, start + 8);
    int hour = (int) (clock & 0xff);
    int minute = (int) ((clock >>> 24) & 0xff);
    int second = (int) ((clock >>> 48) & 0xff);
    if (hour > 23 || minute > 59 || second > 59 || !Dates.exists(year, month, day)) {
      return TimeForm.NOT_A_TIME;
    }
    long midnight = Dates.epochDay(year, month, day) * Dates.SECONDS_PER_DAY;
    long localSecond = midnight + hour * 3600L + minute * 60L + second;
    return readRest(text, start + DATE_TIME_LENGTH, end, localSecond, into);
  }

  private static TimeForm readRest(byte[] text, int start, int end, long localSecond, Moment into) {
    int offsetStart = text[end - 1] == 'Z' ? end - 1 : end;
    int offset = 0;
    int sign = end - "+01:00".length();
    if (sign >= start && text[end - 3] == ':' && (text[sign] == '+' || text[sign] == '-')) {
      int hours = pair(text, sign + 1);
      int minutes = pair(text, sign + 4);
      if (hours > 17 || minutes > 59) {
        return TimeForm.NOT_A_TIME;
      }
      offsetStart = sign;
      offset = (hours * 3600 + minutes * 60) * (text[sign] == '-' ? -1 : 1);
    }
    int nano = fraction(text, start, offsetStart);
    if (nano < 0) {
      return TimeForm.NOT_A_TIME;
    }
    into.set(localSecond - offset, nano);
    return offsetStart < end ? TimeForm.WITH_OFFSET : TimeForm.WITHOUT_OFFSET;
  }

  /**
   * Gives in each byte the two-digit number that starts there, if the text has digits just where
   * the pattern has zeros, and equals it elsewhere. Otherwise every byte is 255.
   */
  private static long pairs(long text, long pattern) {
    long digits = text ^ pattern;
    // Adding this sets a byte's high bit if it is above 9 for a digit, or above 0 for a '-' or ':'.
    long headroom = 0x76 * Words.ONES + ((pattern >>> 3) & Words.ONES) * 9;
    return (((digits + headroom) | digits) & Words.HIGH_BITS) == 0
        ? digits * 10 + (digits >>> 8)
        : -1;
  }

  /** Two digits, or a number too large for any part of a time. */
  private static int pair(byte[] text, int at) {
    int tens = text[at] - '0';
    int ones = text[at + 1] - '0';
    return (tens | ones | (9 - tens) | (9 - ones)) < 0 ? 10_000 : tens * 10 + ones;
  }

  /** The nanoseconds of nothing, or of a point and up to nine digits; otherwise -1. */
  private static int fraction(byte[] text, int point, int end) {
    if (point == end) {
      return 0;
    }
    int digits = end - point - 1;
    if (text[point] != '.' || digits < 1 || digits > 9) {
      return -1;
    }
    int nano = 0;
    for (int at = point + 1; at < end; at++) {
      int digit = text[at] - '0';
      if (digit < 0 || digit > 9) {
        return -1;
      }
      nano = nano * 10 + digit;
    }
    return nano * NANOS_PER_LAST_DIGIT[digits - 1];
  }

  /** Whether {@link #append} would give back this very text, which {@link #read} accepted. */
  static boolean isAsPrinted(byte[] text, int start, int end) {
    int digits = end - start - DATE_TIME_LENGTH - ".Z".length();
    return text[start + DATE_LENGTH] == 'T'
        && text[end - 1] == 'Z'
        && (digits < 0
            || ((digits == 3 || digits == 6 || digits == 9)
                && (text[end - 2] | text[end - 3] | text[end - 4]) != '0'));
  }

  /** Appends what {@link Instant#toString} gives. */
  public static void append(Bytes to, Moment time) {
    append(to, time.epochSecond(), time.nano(), 0);
  }

  /** The same, with a fraction of at least 0, 3, 6 or 9 digits. */
  public static void append(Bytes to, long epochSecond, int nano, int leastDigits) {
    long epochDay = Math.floorDiv(epochSecond, Dates.SECONDS_PER_DAY);
    int secondOfDay = (int) (epochSecond - epochDay * Dates.SECONDS_PER_DAY);
    appendDate(to, epochDay);
    int at = to.extend(DATE_TIME_LENGTH - DATE_LENGTH);
    byte[] text = to.array();
    text[at] = 'T';
    putPair(text, at + 1, secondOfDay / 3600);
    text[at + 3] = ':';
    putPair(text, at + 4, secondOfDay / 60 % 60);
    text[at + 6] = ':';
    putPair(text, at + 7, secondOfDay % 60);
    appendFraction(to, nano, leastDigits);
    to.appendByte('Z');
  }

  private static void appendFraction(Bytes to, int nano, int leastDigits) {
    if (nano > 0 || leastDigits > 0) {
      to.appendByte('.');
    }
    for (int rest = nano, digits = 0;
        rest > 0 || digits < leastDigits;
        rest = rest % 1_000_000 * 1000, digits += 3) {
      int triple = rest / 1_000_000;
      int at = to.extend(3);
      to.array()[at] = (byte) ('0' + triple / 100);
      putPair(to.array(), at + 1, triple % 100);
    }
  }

  /** Appends {@code 2021-03-04}, {@code 2021-W09}, {@code 2021-03} or {@code 2021}. */
  static void appendPeriod(Bytes to, long localSecond, CalendarUnit unit) {
    long day = Math.floorDiv(localSecond, Dates.SECONDS_PER_DAY);
    long thursday = day + 3 - Math.floorMod(day + 3, 7);
    appendDate(to, unit == CalendarUnit.WEEK ? thursday : day);
    int surplus =
        switch (unit) {
          case DAY -> 0;
          case MONTH -> "-04".length();
          case WEEK, YEAR -> "-03-04".length();
        };
    to.truncate(to.length() - surplus);
    if (unit == CalendarUnit.WEEK) {
      int at = to.appendByte('-').appendByte('W').extend(2);
      putPair(to.array(), at, (LocalDate.ofEpochDay(thursday).getDayOfYear() + 6) / 7);
    }
  }

  private static void appendDate(Bytes to, long epochDay) {
    long midnight = epochDay * Dates.SECONDS_PER_DAY;
    if (midnight < Moment.YEAR_0 || midnight >= Moment.YEAR_10000) {
      to.append(LocalDate.ofEpochDay(epochDay).toString());
    } else {
      int at = to.extend(DATE_LENGTH);
      putDate(to.array(), at, (int) epochDay);
    }
  }

  private static void putDate(byte[] text, int at, int epochDay) {
    int date = Dates.digitsOf(epochDay);
    putPair(text, at, date / 1_000_000);
    putPair(text, at + 2, date / 10_000 % 100);
    text[at + 4] = '-';
    putPair(text, at + 5, date / 100 % 100);
    text[at + 7] = '-';
    putPair(text, at + 8, date % 100);
  }

  private static void putPair(byte[] text, int at, int value) {
    int tens = (value * 205) >> 11; // value / 10, below 100, without a division.
    text[at] = (byte) ('0' + tens);
    text[at + 1] = (byte) ('0' + value - tens * 10);
  }
}
