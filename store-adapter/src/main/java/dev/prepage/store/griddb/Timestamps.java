package dev.prepage.store.griddb;

import com.toshiba.mwcloud.gs.ColumnInfo;
import com.toshiba.mwcloud.gs.TimeUnit;
import dev.prepage.model.Bytes;
import dev.prepage.model.time.IsoTimes;
import java.sql.Timestamp;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.temporal.ChronoField;
import java.util.Date;

/**
 * A TIMESTAMP as text: ISO 8601 in UTC, always with all the digits of its column, so that keys,
 * which compare as text, come in the order of their times.
 */
final class Timestamps {
  private static final int MILLISECOND_DIGITS = 3;
  private static final int NANOSECOND_DIGITS = 9;
  private static final int LONGEST_TEXT = 40;

  private Timestamps() {}

  static int fractionDigits(ColumnInfo column) {
    TimeUnit precision = column.getTimePrecision();
    return precision == TimeUnit.NANOSECOND
        ? NANOSECOND_DIGITS
        : precision == TimeUnit.MICROSECOND ? 6 : MILLISECOND_DIGITS;
  }

  static String text(Date time, int fractionDigits) {
    Instant instant = time.toInstant();
    var text = new Bytes(LONGEST_TEXT);
    int nano = instant.getNano() - instant.getNano() % stepNanos(fractionDigits);
    IsoTimes.append(text, instant.getEpochSecond(), nano, fractionDigits);
    return text.toString();
  }

  /** Refuses a time that the column cannot hold, which the client would cut to another row's. */
  static Date parse(String text, ColumnInfo column) {
    Instant instant = OffsetDateTime.parse(text).toInstant();
    int digits = fractionDigits(column);
    if (instant.isBefore(Instant.EPOCH)
        || instant.get(ChronoField.NANO_OF_SECOND) % stepNanos(digits) != 0) {
      throw new DateTimeException("outside the column's range or precision");
    }
    return digits == MILLISECOND_DIGITS ? Date.from(instant) : Timestamp.from(instant);
  }

  private static int stepNanos(int fractionDigits) {
    return fractionDigits == NANOSECOND_DIGITS
        ? 1
        : fractionDigits == MILLISECOND_DIGITS ? 1_000_000 : 1_000;
  }
}
