package dev.prepage.model.time;

import java.time.Year;

/** The arithmetic of {@code LocalDate} without its objects. Years are counted from March. */
final class Dates {
  static final int SECONDS_PER_DAY = 86_400;

  private static final int DAYS_PER_400_YEARS = 146_097;
  private static final int DAYS_FROM_MARCH_0_TO_1970 = 719_468;
  private static final byte[] MONTH_LENGTHS = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
  private static final short[] DAYS_SINCE_MARCH = {
    306, 337, 0, 31, 61, 92, 122, 153, 184, 214, 245, 275
  };

  private Dates() {}

  static boolean exists(int year, int month, int day) {
    return month >= 1
        && month <= 12
        && day >= 1
        && (day <= MONTH_LENGTHS[month - 1] || (month == 2 && day == 29 && Year.isLeap(year)));
  }

  static long epochDay(int year, int month, int day) {
    int marchYear = year + ((month - 3) >> 31);
    // Multiplies where it can, because dividing is slow until the code is fully compiled.
    int centuries =
        marchYear >= 0 && marchYear < 10_000
            ? (marchYear * 5243) >> 19
            : Math.floorDiv(marchYear, 100);
    int leapDays = (marchYear >> 2) - centuries + (centuries >> 2);
    return marchYear * 365L
        + leapDays
        + DAYS_SINCE_MARCH[month - 1]
        + day
        - 1
        - DAYS_FROM_MARCH_0_TO_1970;
  }

  /** The date as the decimal number {@code yyyyMMdd}, for the years 0 to 9999. */
  static int digitsOf(int epochDay) {
    int days = epochDay + DAYS_FROM_MARCH_0_TO_1970;
    int era = Math.floorDiv(days, DAYS_PER_400_YEARS);
    int dayOfEra = days - era * DAYS_PER_400_YEARS;
    int yearOfEra = (dayOfEra - dayOfEra / 1460 + dayOfEra / 36_524 - dayOfEra / 146_096) / 365;
    int dayOfYear = dayOfEra - daysBefore(yearOfEra);
    int fromMarch = (5 * dayOfYear + 2) / 153;
    int day = dayOfYear - (153 * fromMarch + 2) / 5 + 1;
    int month = fromMarch < 10 ? fromMarch + 3 : fromMarch - 9;
    int year = era * 400 + yearOfEra + (month <= 2 ? 1 : 0);
    return year * 10_000 + month * 100 + day;
  }

  private static int daysBefore(int yearOfEra) {
    return yearOfEra * 365 + yearOfEra / 4 - yearOfEra / 100;
  }
}
