package dev.prepage.model.time;

import java.time.Instant;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** {@code now}, alone or with a duration, as in {@code now-7d} and {@code now + 1h30m}. */
public final class RelativeTime {
  private static final Pattern SHIFTED = Pattern.compile("now *([+-]) *(.*)");

  private RelativeTime() {}

  /** Empty if the text is not such a time. */
  public static Optional<Instant> parse(String text, Instant now) {
    Matcher shifted = SHIFTED.matcher(text);
    if (!shifted.matches()) {
      return text.equals("now") ? Optional.of(now) : Optional.empty();
    }
    return DurationText.parseWithZero(shifted.group(2))
        .map(shifted.group(1).equals("-") ? now::minus : now::plus);
  }

  /** Whether the text sets out to be such a time, and is none. */
  public static boolean isMisspelled(String text) {
    return SHIFTED.matcher(text).matches() && parse(text, Instant.EPOCH).isEmpty();
  }
}
