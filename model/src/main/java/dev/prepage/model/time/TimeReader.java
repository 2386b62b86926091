package dev.prepage.model.time;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.prepage.model.Bytes;
import dev.prepage.model.json.Decimal;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneRules;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads times: by the user's patterns, then the epoch units, then the built-in forms. One thread.
 */
public final class TimeReader {
  private static final int LONGEST_TIME = 200;
  private static final byte[] DOT_NET_START = "/Date(".getBytes(UTF_8);
  private static final byte[] INFINITY = "infinity".getBytes(UTF_8);

  private final List<TimePattern> patterns = new ArrayList<>();
  private final EpochCounts counts;
  private final boolean hasFormats;
  private final ZoneRules zone;
  private final @Nullable ZoneOffset fixedOffset;
  private final ZoneNames zoneNames;
  private final SpelledTimes spelled;
  private final Decimal number = new Decimal();
  private boolean wasAsPrinted;

  /** Takes the values of {@code --time-format}, which have been checked, and {@code --zone}. */
  public TimeReader(List<String> formats, ZoneId zone) {
    this.zone = zone.getRules();
    fixedOffset = zone.normalized() instanceof ZoneOffset offset ? offset : null;
    zoneNames = new ZoneNames(zone);
    spelled = new SpelledTimes(zoneNames);
    Set<EpochUnit> units = EnumSet.noneOf(EpochUnit.class);
    for (String format : formats) {
      EpochUnit unit = EpochUnit.named(format);
      if (unit == null) {
        patterns.add(new TimePattern(format, zoneNames));
      } else {
        units.add(unit);
      }
    }
    counts = new EpochCounts(units);
    hasFormats = !formats.isEmpty();
  }

  /** Without formats, no number is a time. */
  public boolean hasFormats() {
    return hasFormats;
  }

  /** The formats that are no epoch units. */
  public List<String> patterns() {
    return patterns.stream().map(TimePattern::toString).toList();
  }

  /** How many different epoch units the formats name. */
  public int epochUnits() {
    return counts.units();
  }

  /** The name for which the text last read gave {@link TimeForm#UNKNOWN_ZONE}. */
  public String unknownZone() {
    return zoneNames.lastAsked();
  }

  public TimeForm read(String text, Moment into) {
    byte[] utf8 = text.strip().getBytes(UTF_8);
    return read(utf8, 0, utf8.length, into);
  }

  /** Reads text that has no spaces around it. {@code into} is the time if the result is one. */
  public TimeForm read(byte[] text, int start, int end, Moment into) {
    wasAsPrinted = false;
    if (start == end || end - start > LONGEST_TIME) {
      return TimeForm.NOT_A_TIME;
    }
    TimeForm form = hasFormats() ? byFormats(text, start, end, into) : TimeForm.NOT_A_TIME;
    if (form == TimeForm.NOT_A_TIME) {
      form = IsoTimes.read(text, start, end, into);
      wasAsPrinted = form == TimeForm.WITH_OFFSET && IsoTimes.isAsPrinted(text, start, end);
    }
    if (form == TimeForm.NOT_A_TIME) {
      form = byOtherSpellings(text, start, end, into);
    }
    if (form == TimeForm.WITHOUT_OFFSET && into.isInRange()) {
      into.set(into.epochSecond() - offsetOfLocal(into.epochSecond()), into.nano());
    }
    return form.isTime() && !into.isInRange() ? TimeForm.NOT_A_TIME : form;
  }

  /** Whether the text last read is just what {@link IsoTimes#append} prints for its time. */
  public boolean wasAsPrinted() {
    return wasAsPrinted;
  }

  private TimeForm byFormats(byte[] text, int start, int end, Moment into) {
    String string = patterns.isEmpty() ? "" : new String(text, start, end - start, UTF_8);
    TimeForm doubt = null;
    for (int i = 0; i < patterns.size(); i++) {
      TimeForm form = patterns.get(i).read(string, into);
      if (form.isTime()) {
        return form;
      }
      doubt = form.isInDoubt() ? form : doubt;
    }
    return doubt != null ? doubt : counts.read(text, start, end, into);
  }

  private TimeForm byOtherSpellings(byte[] text, int start, int end, Moment into) {
    if (text[start] == '/') {
      return dotNetDate(text, start, end, into) ? TimeForm.WITH_OFFSET : TimeForm.NOT_A_TIME;
    }
    boolean negative = text[start] == '-';
    if (Arrays.equals(text, negative ? start + 1 : start, end, INFINITY, 0, INFINITY.length)) {
      into.set(
          negative ? Moment.FIRST_SECOND : Moment.LAST_SECOND,
          negative ? 0 : Moment.NANOS_PER_SECOND - 1);
      return TimeForm.ENDLESS;
    }
    return spelled.read(text, start, end, into);
  }

  /** PowerShell's {@code /Date(1614834367000)/}. An offset after the count changes nothing. */
  private boolean dotNetDate(byte[] text, int start, int end, Moment into) {
    int from = start + DOT_NET_START.length;
    int to = end - ")/".length();
    if (to <= from
        || !Arrays.equals(text, start, from, DOT_NET_START, 0, DOT_NET_START.length)
        || text[to] != ')'
        || text[to + 1] != '/') {
      return false;
    }
    int sign = to - "+0100".length();
    boolean offset = sign > from && (text[sign] == '+' || text[sign] == '-');
    return number.read(text, from, offset ? sign : to)
        && into.setEpoch(number, EpochUnit.MILLISECONDS);
  }

  /** A clock reading that occurs twice is the earlier; one that was skipped moves on by the gap. */
  private int offsetOfLocal(long localSecond) {
    ZoneOffset offset =
        fixedOffset != null
            ? fixedOffset
            : zone.getOffset(LocalDateTime.ofEpochSecond(localSecond, 0, ZoneOffset.UTC));
    return offset.getTotalSeconds();
  }

  /** Appends the day, week, month or year in which a time falls in the zone. */
  public void appendPeriod(Bytes to, Moment time, CalendarUnit unit) {
    ZoneOffset offset = fixedOffset != null ? fixedOffset : zone.getOffset(time.toInstant());
    IsoTimes.appendPeriod(to, time.epochSecond() + offset.getTotalSeconds(), unit);
  }
}
