package dev.prepage.model.time;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.Period;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** A day, week, month or year in a zone, from its first moment to its last. */
public record CalendarPeriod(Instant first, Instant last) {
  private static final Pattern YEAR = Pattern.compile("\\d{4}");
  private static final Pattern MONTH = Pattern.compile("\\d{4}-\\d\\d");
  private static final Pattern WEEK = Pattern.compile("\\d{4}-W\\d\\d");
  private static final Pattern CLOCK = Pattern.compile("(?i):|\\dT\\d|\\d ?[ap]\\.?m");

  /** Reads {@code 2021}, {@code 2021-03}, {@code 2021-W09}, or a date without a time of day. */
  public static Optional<CalendarPeriod> named(String name, ZoneId zone) {
    String text = name.strip();
    try {
      if (YEAR.matcher(text).matches()) {
        return from(LocalDate.parse(text + "-01-01"), Period.ofYears(1), zone);
      }
      if (MONTH.matcher(text).matches()) {
        return from(LocalDate.parse(text + "-01"), Period.ofMonths(1), zone);
      }
      if (WEEK.matcher(text).matches()) {
        LocalDate monday = LocalDate.parse(text + "-1", DateTimeFormatter.ISO_WEEK_DATE);
        return from(monday, Period.ofWeeks(1), zone);
      }
    } catch (DateTimeException noSuchPeriod) {
      return Optional.empty();
    }
    var time = new Moment();
    if (CLOCK.matcher(text).find()
        || new TimeReader(List.of(), zone).read(text, time) != TimeForm.WITHOUT_OFFSET) {
      return Optional.empty();
    }
    return from(LocalDate.ofInstant(time.toInstant(), zone), Period.ofDays(1), zone)
        .filter(day -> day.first().equals(time.toInstant()));
  }

  private static Optional<CalendarPeriod> from(LocalDate start, Period length, ZoneId zone) {
    Instant next = start.plus(length).atStartOfDay(zone).toInstant();
    return Optional.of(
        new CalendarPeriod(start.atStartOfDay(zone).toInstant(), next.minusNanos(1)));
  }
}
