package dev.prepage.model.time;

import dev.prepage.model.time.TimeWords.Role;
import dev.prepage.model.time.TimeWords.Word;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneRules;
import java.util.Locale;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/**
 * What a zone's short name, such as {@code BST}, means, with or without a pattern: the listing's
 * zone if that uses the name, and else what {@link TimeWords} says. One thread.
 */
final class ZoneNames {
  static final int UNKNOWN = Integer.MIN_VALUE;

  private static final int HOUR = 3600;

  /** The names that a zone has today, as packed letters. */
  private record OwnNames(long standard, long daylight, int standardOffset) {}

  private final ZoneId zone;

  /** Java's names take long to load, and most times have none. */
  private @Nullable OwnNames own;

  private long lastAsked;

  ZoneNames(ZoneId zone) {
    this.zone = zone;
  }

  ZoneId zone() {
    return zone;
  }

  /**
   * The offset in seconds that a name stands for at a clock reading, or {@link #UNKNOWN}.
   *
   * @param mailLayout whether the day precedes the month's name, as in RFC 2822
   */
  int offsetOf(long name, boolean mailLayout, long localSecond) {
    lastAsked = name;
    Word word = TimeWords.find(name);
    int listed = word.isZone() ? word.value() * HOUR : UNKNOWN;
    if (listed != 0 && isOwn(name)) {
      boolean daylight = name != own().standard();
      // The table also holds for the years in which the zone went by another name.
      boolean agrees = listed == own().standardOffset() + (daylight ? HOUR : 0);
      int offset = agrees ? listed : offsetIn(zone, daylight, localSecond);
      if (offset != UNKNOWN) {
        return offset;
      }
    }
    return word.role() == Role.MAIL_ZONE && !mailLayout ? UNKNOWN : listed;
  }

  boolean isOwn(long name) {
    return !(zone instanceof ZoneOffset) && (name == own().standard() || name == own().daylight());
  }

  /** The name that {@link #offsetOf} was last given. */
  String lastAsked() {
    return TimeWords.unpack(lastAsked);
  }

  /**
   * A zone's standard or daylight offset at a clock reading. The latter is {@link #UNKNOWN} unless
   * the zone had daylight time within a year of it.
   */
  static int offsetIn(ZoneId zone, boolean daylight, long localSecond) {
    ZoneRules rules = zone.getRules();
    LocalDateTime local = LocalDateTime.ofEpochSecond(localSecond, 0, ZoneOffset.UTC);
    Instant near = local.toInstant(rules.getOffset(local));
    if (!daylight) {
      return rules.getStandardOffset(near).getTotalSeconds();
    }
    for (int step = 0; step <= 24; step++) {
      Instant at = near.plus(Duration.ofDays(30L * (step % 2 == 0 ? step / 2 : -(step + 1) / 2)));
      if (rules.isDaylightSavings(at)) {
        return rules.getOffset(at).getTotalSeconds();
      }
    }
    return UNKNOWN;
  }

  /** A zone's English name in the style {@link TimeZone#SHORT} or {@link TimeZone#LONG}. */
  static String nameOf(ZoneId zone, boolean daylight, int style) {
    return TimeZone.getTimeZone(zone).getDisplayName(daylight, style, Locale.US);
  }

  private OwnNames own() {
    if (own == null) {
      own =
          new OwnNames(
              TimeWords.pack(nameOf(zone, false, TimeZone.SHORT)),
              TimeWords.pack(nameOf(zone, true, TimeZone.SHORT)),
              TimeZone.getTimeZone(zone).getRawOffset() / 1000);
    }
    return own;
  }
}
