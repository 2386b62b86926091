package dev.prepage.model.entry;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.prepage.model.time.TimeForm;
import dev.prepage.model.time.TimeReader;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Says why a value is not a time, and what would settle it. Each text follows the value. */
final class TimeAdvice {
  static final String ZERO_DATE = "which is a zero date, and stands for no value";

  static final String DATE_IN_PARTS =
      "which is a date written as an array or an object of its parts; have the exporter write"
          + " ISO 8601 text (in Jackson, turn WRITE_DATES_AS_TIMESTAMPS off)";

  private static final int LONGEST_DATE_IN_PARTS = 400;
  private static final Pattern DATE_PARTS =
      Pattern.compile(
          "\\[[12]\\d{3},(?:0?[1-9]|1[0-2]),(?:[12]?\\d|3[01])(?:,\\d{1,9}){0,4}]"
              + "|\\{(?=.*\"year\":)(?=.*\"month(?:Value)?\":)(?=.*\"day(?:OfMonth)?\":).*");
  private static final Pattern NAMES = Pattern.compile("MMM|LLL|E|a");
  private static final Pattern TWO_DIGITS = Pattern.compile("dd|(?<!M)MM(?!M)|HH|hh");

  private TimeAdvice() {}

  /** As Jackson and Gson write a {@code LocalDateTime} unless they are told otherwise. */
  static boolean isDateInParts(FieldValue value) {
    return value.isContainer()
        && value.length() <= LONGEST_DATE_IN_PARTS
        && DATE_PARTS
            .matcher(new String(value.bytes(), value.start(), value.length(), UTF_8))
            .matches();
  }

  /** The form is what the reader last made of the value. */
  static String of(TimeForm form, boolean number, TimeReader times) {
    if (form == TimeForm.UNKNOWN_ZONE) {
      return ("whose zone name %s is unknown or has several meanings; name the zone that uses it"
              + " with --zone, as Asia/Seoul does KST and Europe/Moscow MSK")
          .formatted(times.unknownZone());
    }
    if (form == TimeForm.OUT_OF_RANGE) {
      return times.epochUnits() == 1
          ? "which the unit in --time-format puts outside the years 0 to 9999; check the unit, or give --time-format once for each unit that occurs"
          : "which no unit in --time-format puts in the years 1973 to 5138; add its unit, or end a sort field of plain numbers in :number";
    }
    String unit = "name its unit with --time-format epoch-s, epoch-ms, epoch-us or epoch-ns";
    if (!times.patterns().isEmpty()) {
      return misfit(times.patterns()) + (number ? "; if it counts from 1970, " + unit : "");
    }
    if (form == TimeForm.AMBIGUOUS) {
      return "which can be read in several ways; give its pattern, as in --time-format 'dd/MM/yyyy'";
    }
    return number
        ? "which is a number, not a time; " + unit
        : "which is not a time in a known form; if it is one, give its pattern with --time-format";
  }

  private static String misfit(List<String> patterns) {
    String letters = String.join(" ", patterns).replaceAll("'[^']*'", "");
    return "which does not fit the pattern "
        + patterns.stream().collect(Collectors.joining("' or '", "'", "'"))
        + " of --time-format"
        + (NAMES.matcher(letters).find() ? "; names of months and days must be English" : "")
        + (TWO_DIGITS.matcher(letters).find()
            ? "; dd, MM and HH need two digits, while d, M and H take one or two"
            : "");
  }
}
