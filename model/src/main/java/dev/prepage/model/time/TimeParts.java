package dev.prepage.model.time;

import java.time.LocalDate;
import java.time.Year;
import java.time.temporal.IsoFields;

/** What has been read of a time so far. Each setter returns false if the part cannot be. */
final class TimeParts {
  private static final int UNSET = Integer.MIN_VALUE;
  private static final int WIDEST_OFFSET = 18 * 3600;

  private int year;
  private int month;
  private int day;
  private int hour;
  private int secondOfHour;
  private int nano;
  private int offset;

  void clear() {
    year = UNSET;
    month = UNSET;
    day = UNSET;
    hour = UNSET;
    secondOfHour = 0;
    nano = 0;
    offset = UNSET;
  }

  boolean hasMonth() {
    return month != UNSET;
  }

  boolean hasDay() {
    return day != UNSET;
  }

  boolean hasDate() {
    return year != UNSET && hasMonth() && hasDay();
  }

  boolean hasClock() {
    return hour != UNSET;
  }

  boolean hasOffset() {
    return offset != UNSET;
  }

  int offset() {
    return offset;
  }

  boolean year(int value) {
    boolean first = year == UNSET;
    year = value;
    return first;
  }

  boolean month(int value) {
    boolean first = month == UNSET;
    month = value;
    return first;
  }

  boolean day(int value) {
    boolean first = day == UNSET;
    day = value;
    return first;
  }

  boolean beforeChrist() {
    boolean counted = year > 0;
    year = 1 - year;
    return counted;
  }

  boolean dayOfYear(int value) {
    return value >= 1 && value <= Year.of(year).length() && date(LocalDate.ofYearDay(year, value));
  }

  boolean week(int week, int weekday) {
    // The fourth of January is always in week 1.
    LocalDate anchor = LocalDate.of(year, 1, 4);
    LocalDate date = anchor.plusDays((week - 1) * 7L + weekday - anchor.getDayOfWeek().getValue());
    return weekday >= 1
        && weekday <= 7
        && date.get(IsoFields.WEEK_BASED_YEAR) == year
        && date(date);
  }

  private boolean date(LocalDate date) {
    year = date.getYear();
    return month(date.getMonthValue()) && day(date.getDayOfMonth());
  }

  /** Accepts {@code 24:00}. A leap second is the last nanosecond of its minute. */
  boolean clock(int hour, int minute, int second, int nano) {
    boolean first = !hasClock();
    this.hour = hour;
    this.secondOfHour = minute * 60 + Math.min(second, 59);
    this.nano = second == 60 ? Moment.NANOS_PER_SECOND - 1 : nano;
    boolean endOfDay = hour == 24 && secondOfHour == 0 && nano == 0;
    return first && (hour < 24 || endOfDay) && minute < 60 && second <= 60;
  }

  boolean meridiem(int hours) {
    boolean fits = hour >= 1 && hour <= 12;
    hour = hour % 12 + hours;
    return fits;
  }

  /** A second offset must agree with the first, unless it is added to a name of UTC. */
  boolean offset(int seconds, boolean afterUtc) {
    boolean agrees = offset == UNSET || offset == seconds || afterUtc;
    offset = seconds;
    return agrees && Math.abs(seconds) <= WIDEST_OFFSET;
  }

  /** A month stands for its first day. A time without an offset is set as if in UTC. */
  TimeForm resolve(Moment into) {
    int dayOfMonth = hasDay() || hasClock() ? day : 1;
    if (year == UNSET || !Dates.exists(year, month, dayOfMonth)) {
      return TimeForm.NOT_A_TIME;
    }
    long seconds = Dates.epochDay(year, month, dayOfMonth) * Dates.SECONDS_PER_DAY;
    seconds += hasClock() ? hour * 3600L + secondOfHour : 0;
    into.set(hasOffset() ? seconds - offset : seconds, nano);
    return hasOffset() ? TimeForm.WITH_OFFSET : TimeForm.WITHOUT_OFFSET;
  }
}
