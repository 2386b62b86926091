package dev.prepage.model.time;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Durations as options and URIs take them and messages show them: {@code 90s}, {@code 1h30m}. */
public final class DurationText {
  private static final String[] UNITS = {"w", "d", "h", "m", "s", "ms"};
  private static final long[] UNIT_MILLIS = {604_800_000, 86_400_000, 3_600_000, 60_000, 1000, 1};
  private static final int DAYS = 1;

  private DurationText() {}

  /** Empty unless the text is a duration above zero. */
  public static Optional<Duration> parse(String text) {
    return parseWithZero(text).filter(duration -> !duration.isZero());
  }

  static Optional<Duration> parseWithZero(String text) {
    String form = "(?:(\\d{1,9})" + String.join(")?(?:(\\d{1,9})", UNITS) + ")?";
    Matcher parts = Pattern.compile(form).matcher(text);
    if (text.isEmpty() || !parts.matches()) {
      return Optional.empty();
    }
    long millis = 0;
    for (int unit = 0; unit < UNITS.length; unit++) {
      String count = parts.group(unit + 1);
      millis += count == null ? 0 : Long.parseLong(count) * UNIT_MILLIS[unit];
    }
    return Optional.of(Duration.ofMillis(millis));
  }

  /** At most the two largest units from days down, and milliseconds only below a second. */
  public static String of(Duration duration) {
    long millis = duration.toSeconds() > 0 ? duration.toSeconds() * 1000 : duration.toMillis();
    var parts = new ArrayList<String>();
    for (int unit = DAYS; unit < UNITS.length && parts.size() < 2; unit++) {
      if (millis >= UNIT_MILLIS[unit]) {
        parts.add(millis / UNIT_MILLIS[unit] + UNITS[unit]);
        millis %= UNIT_MILLIS[unit];
      }
    }
    return parts.isEmpty() ? "0s" : String.join("", parts);
  }
}
