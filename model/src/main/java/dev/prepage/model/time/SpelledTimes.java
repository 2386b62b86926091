package dev.prepage.model.time;

import dev.prepage.model.time.TimeWords.Word;

/**
 * Reads, in one pass, the spellings of a time that have only one meaning. Either the year comes
 * first or the month has a name; then each further number or word shows by its shape what it is.
 * That covers the rest of ISO 8601, RFC 1123 and 2822, and what most programs print.
 */
final class SpelledTimes {
  private final TimeText text = new TimeText();
  private final TimeParts parts = new TimeParts();
  private final ZoneNames zoneNames;

  private boolean weekday;
  private boolean dayBeforeMonth;
  private boolean shortYear;
  private boolean bareHour;
  private boolean afterUtc;
  private boolean zoneInBrackets;

  /** A name that no offset came before; 0 if there is none. */
  private long zoneName;

  SpelledTimes(ZoneNames zoneNames) {
    this.zoneNames = zoneNames;
  }

  /** A time without an offset is set as if in UTC. */
  TimeForm read(byte[] bytes, int start, int end, Moment into) {
    text.reset(bytes, start, end);
    parts.clear();
    weekday = false;
    dayBeforeMonth = false;
    shortYear = false;
    bareHour = false;
    afterUtc = false;
    zoneInBrackets = false;
    zoneName = 0;
    if (!text.isLetter()) {
      if (startsWithAmbiguousDate()) {
        return TimeForm.AMBIGUOUS;
      }
      if (!numericDate()) {
        return TimeForm.NOT_A_TIME;
      }
    }
    for (text.skipSpacing(); !text.atEnd(); text.skipSpacing()) {
      if (!(text.isDigit(0) ? number() : text.isLetter() ? word() : punctuation())) {
        return TimeForm.NOT_A_TIME;
      }
    }
    TimeForm form = bareHour ? TimeForm.NOT_A_TIME : parts.resolve(into);
    if (!form.isTime()) {
      return form;
    }
    // 04-Mar-21 could be in 2004; the mail and HTTP forms with such years start with a weekday.
    if (shortYear && !weekday) {
      return TimeForm.AMBIGUOUS;
    }
    if (zoneName != 0) {
      return inNamedZone(into);
    }
    return zoneInBrackets && !parts.hasOffset() ? TimeForm.AMBIGUOUS : form;
  }

  private TimeForm inNamedZone(Moment time) {
    int offset = zoneNames.offsetOf(zoneName, dayBeforeMonth, time.epochSecond());
    if (parts.hasOffset()) {
      boolean agrees = offset == ZoneNames.UNKNOWN || offset == parts.offset();
      return agrees ? TimeForm.WITH_OFFSET : TimeForm.NOT_A_TIME;
    }
    if (offset == ZoneNames.UNKNOWN) {
      return TimeForm.UNKNOWN_ZONE;
    }
    time.set(time.epochSecond() - offset, time.nano());
    return TimeForm.WITH_OFFSET;
  }

  /** Even 13/04/2021 counts, or a build would work on some days of the month and not on others. */
  private boolean startsWithAmbiguousDate() {
    int first = text.digitsAhead(0);
    int separator = text.peek(first);
    if (first < 1 || first > 2 || !isDateSeparator(separator)) {
      return false;
    }
    int second = text.digitsAhead(first + 1);
    if (second < 1 || second > 2 || text.peek(first + 1 + second) != separator) {
      return false;
    }
    int third = text.digitsAhead(first + second + 2);
    return (third == 2 || third == 4) && text.peek(first + second + 2 + third) != separator;
  }

  private static boolean isDateSeparator(int c) {
    return c == '-' || c == '/' || c == '.';
  }

  /** Takes a date that starts with its year, if there is one. */
  private boolean numericDate() {
    boolean negative = text.take('-');
    boolean signed = negative || text.take('+');
    int digits = text.digitsAhead(0);
    if (digits == 8 && !signed && text.peek(8) == 'T') {
      int date = text.number();
      return parts.year(date / 10_000)
          && parts.month(date / 100 % 100)
          && parts.day(date % 100)
          && isoClock();
    }
    int separator = text.peek(digits);
    boolean year = digits == 4 || (signed && digits > 4 && digits <= 6);
    if (!year || !(isDateSeparator(separator) || separator == ':')) {
      return !signed && digits > 0;
    }
    parts.year(negative ? -text.number() : text.number());
    if (text.take("-W")) {
      return parts.week(text.pair(), text.takeBeforeDigit('-') ? text.number() : 1) && isoClock();
    }
    return !text.takeBeforeDigit(separator) || (monthAndDay(separator) && isoClock());
  }

  private boolean monthAndDay(int separator) {
    int month = text.number();
    int digits = text.length();
    if (digits == 3) {
      return separator == '-' && parts.dayOfYear(month);
    }
    if (text.takeBeforeDigit(separator)) {
      return digits <= 2 && parts.month(month) && parts.day(text.number()) && text.length() <= 2;
    }
    return digits == 2
        && (separator == '-' || separator == '/')
        && parts.month(month)
        && text.atEnd();
  }

  /** Takes {@code T05:06:07}, {@code T050607} or a shorter form of either, if there is one. */
  private boolean isoClock() {
    if (!text.takeBeforeDigit('T') && !text.takeBeforeDigit('t')) {
      return true;
    }
    int number = text.number();
    return switch (text.length()) {
      case 1, 2 -> clock(number);
      case 4 -> parts.clock(number / 100, number % 100, 0, 0);
      case 6 -> parts.clock(number / 10_000, number / 100 % 100, number % 100, fraction());
      default -> false;
    };
  }

  private boolean clock(int hour) {
    int minute = text.takeBeforeDigit(':') ? text.pair() : 0;
    if (!text.takeBeforeDigit(':')) {
      return parts.clock(hour, minute, 0, 0);
    }
    return parts.clock(hour, minute, text.pair(), fraction());
  }

  private int fraction() {
    return text.takeBeforeDigit('.') || text.takeBeforeDigit(',') ? text.nanos() : 0;
  }

  private boolean number() {
    int number = text.number();
    int digits = text.length();
    if (digits == 4) {
      text.takeBeforeDigit(':'); // Web servers log 04/Mar/2021:05:06:07.
      return parts.year(number);
    }
    if (digits > 2) {
      return false;
    }
    if (text.peek(0) == ':' || parts.hasDate()) {
      bareHour = text.peek(0) != ':';
      return clock(number);
    }
    if (!parts.hasDay()) {
      dayBeforeMonth = !parts.hasMonth();
      return parts.day(number);
    }
    shortYear = true;
    return digits == 2 && parts.year(number + (number < 50 ? 2000 : 1900)); // RFC 2822's rule.
  }

  private boolean word() {
    if (parts.hasOffset() && (text.take("m=+") || text.take("m=-"))) {
      return text.takeRestAsNumber(); // Go's monotonic clock.
    }
    long letters = text.word();
    Word word = TimeWords.find(letters);
    return switch (word.role()) {
      case MONTH -> parts.month(word.value());
      case WEEKDAY -> {
        weekday = true;
        yield true;
      }
      case MERIDIEM -> {
        bareHour = false;
        yield parts.meridiem(word.value());
      }
      case ERA -> word.value() == 0 || parts.beforeChrist();
      case FILLER -> parts.hasDay();
      case ZONE, MAIL_ZONE, UNKNOWN -> zone(word, letters);
    };
  }

  /** A name counts only where no offset came before it, as one does in Go's {@code +0800 CST}. */
  private boolean zone(Word word, long letters) {
    boolean couldBeName = parts.hasClock() && text.length() >= 3 && text.length() <= 5;
    if (parts.hasOffset()) {
      return couldBeName;
    }
    if (word.isZone() && word.value() == 0) {
      afterUtc = text.length() > 1; // GMT+0100, but never Z+0100.
      return parts.hasDay() && parts.offset(0, false);
    }
    if (zoneName != 0) {
      return couldBeName;
    }
    zoneName = letters;
    return couldBeName
        || (parts.hasDay() && (word.isZone() || (letters > 0 && zoneNames.isOwn(letters))));
  }

  private boolean punctuation() {
    int c = text.peek(0);
    if (c == '+' || (c == '-' && (parts.hasClock() || afterUtc))) {
      return parts.hasDay() && text.takeBeforeDigit(c) && offset(c == '-' ? -1 : 1);
    }
    if (c == '(' || c == '[') {
      zoneInBrackets = true; // A zone's name, which adds nothing to an offset.
      return parts.hasClock() && text.takeRestEndingIn(c == '(' ? ')' : ']');
    }
    return isDateSeparator(c) && !parts.hasDate() && !parts.hasClock() && text.take(c);
  }

  /** Takes {@code 1}, {@code 01}, {@code 01:30}, {@code 0130}, or those with seconds. */
  private boolean offset(int sign) {
    int number = text.number();
    int clock =
        switch (text.length()) {
          case 1, 2 -> number * 10_000 + colonPair() * 100 + colonPair();
          case 4 -> number * 100;
          case 6 -> number;
          default -> 999_999;
        };
    int minutes = clock / 100 % 100;
    int seconds = clock % 100;
    boolean replacesUtc = afterUtc;
    afterUtc = false;
    return minutes < 60
        && seconds < 60
        && parts.offset(sign * (clock / 10_000 * 3600 + minutes * 60 + seconds), replacesUtc);
  }

  private int colonPair() {
    return text.takeBeforeDigit(':') ? text.pair() : 0;
  }
}
