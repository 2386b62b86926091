package dev.prepage.model.time;

import static java.time.temporal.ChronoField.DAY_OF_MONTH;
import static java.time.temporal.ChronoField.ERA;
import static java.time.temporal.ChronoField.HOUR_OF_AMPM;
import static java.time.temporal.ChronoField.HOUR_OF_DAY;
import static java.time.temporal.ChronoField.MINUTE_OF_HOUR;
import static java.time.temporal.ChronoField.MONTH_OF_YEAR;
import static java.time.temporal.ChronoField.NANO_OF_SECOND;
import static java.time.temporal.ChronoField.SECOND_OF_MINUTE;
import static java.time.temporal.ChronoField.YEAR;

import dev.prepage.model.PrepageException;
import dev.prepage.model.json.JsonText;
import java.text.Format;
import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A user's {@code DateTimeFormatter} pattern: strict, in English, in either case. */
public final class TimePattern {
  private static final LocalDateTime SAMPLE = LocalDateTime.of(2021, 3, 4, 17, 6, 7);

  // Unlike the formatter itself, its Format reports a mismatch without an exception.
  private final Format format;

  private final PatternZone zone;
  private final String pattern;

  TimePattern(String pattern, ZoneNames zoneNames) {
    this.pattern = pattern;
    format = formatter(pattern).toFormat();
    zone = new PatternZone(pattern, zoneNames);
  }

  /** A pattern that cannot read back what it prints is a usage error. */
  public static void check(String pattern) {
    String cause =
        "it does not tell a time (yyyy is the year, MM the month, dd the day, HH the hour, mm the minute; hh needs a)";
    try {
      TimePattern compiled = new TimePattern(pattern, new ZoneNames(ZoneOffset.UTC));
      String sample = compiled.format.format(SAMPLE.atZone(ZoneId.of("UTC")));
      if (compiled.read(sample, new Moment()).isTime()) {
        return;
      }
    } catch (IllegalArgumentException | DateTimeException e) {
      cause = String.valueOf(e.getMessage());
    }
    throw PrepageException.usage(
        "--time-format %s cannot be used: %s. Give a pattern such as 'dd/MM/yyyy HH:mm', or epoch-s, epoch-ms, epoch-us or epoch-ns"
            .formatted(JsonText.excerpt(pattern), cause));
  }

  static DateTimeFormatter formatter(String pattern) {
    return new DateTimeFormatterBuilder()
        .parseCaseInsensitive()
        .appendPattern(pattern)
        .parseDefaulting(ERA, 1)
        .toFormatter(Locale.US)
        .withResolverStyle(ResolverStyle.STRICT);
  }

  /** A time without an offset is set as if in UTC. */
  TimeForm read(String text, Moment into) {
    ParsePosition position = new ParsePosition(0);
    TemporalAccessor parsed = (TemporalAccessor) format.parseObject(text, position);
    if (parsed == null || position.getIndex() < text.length()) {
      return TimeForm.NOT_A_TIME;
    }
    LocalDate date = dateOf(parsed);
    LocalTime time = timeOf(parsed);
    if (date == null || time == null) {
      return TimeForm.NOT_A_TIME;
    }
    LocalDateTime local = date.atTime(time);
    long localSecond = local.toEpochSecond(ZoneOffset.UTC);
    ZoneOffset written = parsed.query(TemporalQueries.offset());
    ZoneId named = parsed.query(TemporalQueries.zoneId());
    int offset =
        written != null
            ? written.getTotalSeconds()
            : named != null ? zone.offsetOf(text, named, local) : zone.literalOffset(localSecond);
    if (offset == ZoneNames.UNKNOWN) {
      into.set(localSecond, time.get(NANO_OF_SECOND));
      return named == null ? TimeForm.WITHOUT_OFFSET : TimeForm.UNKNOWN_ZONE;
    }
    into.set(localSecond - offset, time.get(NANO_OF_SECOND));
    return TimeForm.WITH_OFFSET;
  }

  @Override
  public String toString() {
    return pattern;
  }

  private static @Nullable LocalDate dateOf(TemporalAccessor parsed) {
    LocalDate date = parsed.query(TemporalQueries.localDate());
    if (date != null || !parsed.isSupported(YEAR) || parsed.isSupported(DAY_OF_MONTH)) {
      return date;
    }
    long year = parsed.getLong(YEAR);
    long month = parsed.isSupported(MONTH_OF_YEAR) ? parsed.getLong(MONTH_OF_YEAR) : 1;
    boolean valid = YEAR.range().isValidValue(year) && MONTH_OF_YEAR.range().isValidValue(month);
    return valid ? LocalDate.of((int) year, (int) month, 1) : null;
  }

  private static @Nullable LocalTime timeOf(TemporalAccessor parsed) {
    LocalTime time = parsed.query(TemporalQueries.localTime());
    if (time != null) {
      return time;
    }
    // Midnight would silently drop the part of a time that was there.
    boolean partial =
        parsed.isSupported(HOUR_OF_DAY)
            || parsed.isSupported(HOUR_OF_AMPM)
            || parsed.isSupported(MINUTE_OF_HOUR)
            || parsed.isSupported(SECOND_OF_MINUTE);
    return partial ? null : LocalTime.MIDNIGHT;
  }
}
