package dev.prepage.model.time;

import java.text.ParsePosition;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.TimeZone;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds the zone's name in a time that fits a pattern. Java takes a name for any region that uses
 * it, and ignores whether it is that of summer or of winter, so its answer cannot be used.
 */
final class PatternZone {
  private static final Pattern LITERAL_OR_NAME = Pattern.compile("'[^']*'|(z+)");
  private static final Pattern CLOSING_LITERAL = Pattern.compile("' ?([A-Za-z]{1,5})'$");
  private static final Pattern DAY_BEFORE_MONTH = Pattern.compile("d[ -]MMM");

  /** Neither the start of a region's id, an offset such as {@code GMT+1}, nor a long name. */
  private static final Pattern SHORT_NAME =
      Pattern.compile("(?i)(?!(?:GMT|UTC?)[+-])[a-z]{1,5}(?![\\w/]|[a-z ]* time\\b)");

  /** Each reads all that comes before a name. */
  private final List<DateTimeFormatter> leads = new ArrayList<>();

  private final ZoneNames names;
  private final boolean mailLayout;
  private final long closingLiteral;

  PatternZone(String pattern, ZoneNames names) {
    this.names = names;
    for (Matcher part = LITERAL_OR_NAME.matcher(pattern); part.find(); ) {
      if (part.group(1) != null) {
        leads.add(TimePattern.formatter(pattern.substring(0, part.start())));
      }
    }
    mailLayout = DAY_BEFORE_MONTH.matcher(pattern).find();
    Matcher literal = CLOSING_LITERAL.matcher(pattern);
    closingLiteral = literal.find() ? TimeWords.pack(literal.group(1)) : 0;
  }

  /** The offset of a pattern that ends in a quoted name, such as {@code 'Z'}; else unknown. */
  int literalOffset(long localSecond) {
    return closingLiteral == 0
        ? ZoneNames.UNKNOWN
        : names.offsetOf(closingLiteral, mailLayout, localSecond);
  }

  /** The offset of a text in which Java found this zone, or {@link ZoneNames#UNKNOWN}. */
  int offsetOf(String text, ZoneId found, LocalDateTime local) {
    long localSecond = local.toEpochSecond(ZoneOffset.UTC);
    for (DateTimeFormatter lead : leads) {
      ParsePosition position = new ParsePosition(0);
      if (lead.parseUnresolved(text, position) == null) {
        continue;
      }
      String rest = text.substring(position.getIndex());
      Matcher name = SHORT_NAME.matcher(rest);
      if (name.lookingAt()) {
        return names.offsetOf(TimeWords.pack(name.group()), mailLayout, localSecond);
      }
      for (ZoneId zone : List.of(names.zone(), found)) {
        int offset = offsetByLongName(rest, zone, localSecond);
        if (offset != ZoneNames.UNKNOWN) {
          return offset;
        }
      }
    }
    return found.getRules().getOffset(local).getTotalSeconds();
  }

  private static int offsetByLongName(String text, ZoneId zone, long localSecond) {
    if (zone instanceof ZoneOffset) {
      return ZoneNames.UNKNOWN;
    }
    int standard = ZoneNames.offsetIn(zone, false, localSecond);
    if (startsWith(text, ZoneNames.nameOf(zone, false, TimeZone.LONG))) {
      return standard;
    }
    if (!startsWith(text, ZoneNames.nameOf(zone, true, TimeZone.LONG))) {
      return ZoneNames.UNKNOWN;
    }
    // Of the regions that share a name, Java may have picked one that keeps no summer time.
    int daylight = ZoneNames.offsetIn(zone, true, localSecond);
    return daylight == ZoneNames.UNKNOWN ? standard + 3600 : daylight;
  }

  private static boolean startsWith(String text, String name) {
    return text.regionMatches(true, 0, name, 0, name.length());
  }
}
