package dev.prepage.model.entry;

import dev.prepage.model.Bytes;
import dev.prepage.model.json.Decimal;
import dev.prepage.model.time.CalendarUnit;
import dev.prepage.model.time.IsoTimes;
import dev.prepage.model.time.Moment;
import dev.prepage.model.time.TimeForm;
import dev.prepage.model.time.TimeReader;
import dev.prepage.model.time.ZeroDates;
import org.jspecify.annotations.Nullable;

/** Reads a value as a time or a number, whatever spaces surround it, and holds the result. */
final class ValueParser {
  private final TimeReader times;
  private final @Nullable EpochTally epochs;
  private final Moment time = new Moment();
  private final Decimal number = new Decimal();
  private int timeStart;
  private int timeEnd;

  ValueParser(TimeReader times, @Nullable EpochTally epochs) {
    this.times = times;
    this.epochs = epochs;
  }

  Moment time() {
    return time;
  }

  Decimal number() {
    return number;
  }

  boolean hasPatterns() {
    return !times.patterns().isEmpty();
  }

  TimeForm readTime(FieldValue value) {
    TimeForm form = parseTime(value);
    if (epochs != null && form.isTime() && form != TimeForm.ENDLESS) {
      if (!EpochTally.isInJanuary(time)) {
        epochs.note(time, value);
      } else if (readNumber(value)) {
        epochs.noteJanuary(time, number, value);
      }
    }
    return form;
  }

  /** Appends the period in which the time last read falls. */
  void appendPeriod(Bytes to, CalendarUnit unit) {
    times.appendPeriod(to, time, unit);
  }

  private TimeForm parseTime(FieldValue value) {
    if (value.type() == FieldValue.Type.TIME) {
      time.set(value.time());
      return TimeForm.WITH_OFFSET;
    }
    if (value.type() == FieldValue.Type.TEXT
        || (value.type() == FieldValue.Type.NUMBER && times.hasFormats())) {
      timeStart = trimmedStart(value);
      timeEnd = trimmedEnd(value, timeStart);
      return times.read(value.bytes(), timeStart, timeEnd, time);
    }
    return TimeForm.NOT_A_TIME;
  }

  /** Prints the time that was last read, from this value. Copying is quicker, where it serves. */
  void appendTime(Bytes to, FieldValue value) {
    if (value.type() == FieldValue.Type.TEXT && times.wasAsPrinted()) {
      to.append(value.bytes(), timeStart, timeEnd - timeStart);
    } else {
      IsoTimes.append(to, time);
    }
  }

  boolean readNumber(FieldValue value) {
    if (value.type() != FieldValue.Type.NUMBER && value.type() != FieldValue.Type.TEXT) {
      return false;
    }
    int start = trimmedStart(value);
    return number.read(value.bytes(), start, trimmedEnd(value, start));
  }

  /** Why a value that had to be a time is not one, and what would settle it. */
  String whyNotATime(FieldValue value, TimeForm form) {
    return isZeroDate(value)
        ? TimeAdvice.ZERO_DATE + "; --require leaves such entries out"
        : TimeAdvice.of(form, readNumber(value), times);
  }

  /** Whether it is absent, null, only spaces, {@code []} or <code>{}</code>. */
  static boolean isEmpty(FieldValue value) {
    return value.isContainer()
        ? value.length() == "[]".length()
        : value.isMissing() || isBlank(value);
  }

  static boolean isZeroDate(FieldValue value) {
    return value.type() == FieldValue.Type.TEXT
        && ZeroDates.isOne(value.bytes(), value.start(), value.end());
  }

  static boolean isBlank(FieldValue value) {
    return value.type() == FieldValue.Type.TEXT && trimmedStart(value) == value.end();
  }

  private static int trimmedStart(FieldValue value) {
    byte[] text = value.bytes();
    int end = value.end();
    int start = value.start();
    while (start < end && isSpace(text[start])) {
      start++;
    }
    return start;
  }

  private static int trimmedEnd(FieldValue value, int start) {
    byte[] text = value.bytes();
    int end = value.end();
    while (end > start && isSpace(text[end - 1])) {
      end--;
    }
    return end;
  }

  private static boolean isSpace(byte b) {
    return b <= ' ' && (b == ' ' || b == '\t' || b == '\r' || b == '\n');
  }
}
