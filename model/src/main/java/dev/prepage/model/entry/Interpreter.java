package dev.prepage.model.entry;

import dev.prepage.model.Bytes;
import dev.prepage.model.json.Decimal;
import dev.prepage.model.time.IsoTimes;
import dev.prepage.model.time.Moment;
import dev.prepage.model.time.TimeForm;
import dev.prepage.model.time.TimeReader;

/** Reads a value as a time or a number, whatever spaces surround it, and holds the result. */
final class Interpreter {
  private final TimeReader times;
  private final Moment time = new Moment();
  private final Decimal number = new Decimal();
  private int timeStart;
  private int timeEnd;

  Interpreter(TimeReader times) {
    this.times = times;
  }

  Moment time() {
    return time;
  }

  Decimal number() {
    return number;
  }

  TimeForm readTime(FieldValue value) {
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
    if (form == TimeForm.AMBIGUOUS) {
      return "which can be read in several ways; give its pattern, as in --time-format 'dd/MM/yyyy'";
    }
    if (form == TimeForm.OUT_OF_RANGE) {
      return "which the unit in --time-format puts outside the years 0 to 9999; check the unit";
    }
    return readNumber(value)
        ? "which is a number, not a time; name its unit with --time-format epoch-s, epoch-ms, epoch-us or epoch-ns"
        : "which is not a time in a known form; if it is one, give its pattern with --time-format";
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
