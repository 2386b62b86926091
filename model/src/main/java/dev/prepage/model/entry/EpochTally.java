package dev.prepage.model.entry;

import dev.prepage.model.PrepageException;
import dev.prepage.model.json.Decimal;
import dev.prepage.model.time.EpochUnit;
import dev.prepage.model.time.Moment;
import java.io.Serializable;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Notices that a field's counts since 1970 have a second unit. Seconds read as milliseconds land in
 * January 1970. So may dates of birth, but then the other times are not all decades later.
 */
final class EpochTally implements Serializable {
  private static final long serialVersionUID = 1;

  private static final long DAY = 86_400;
  private static final long FEBRUARY_1970 = 31 * DAY;

  /** Ten digits of seconds, read as milliseconds, reach this far. */
  private static final long APRIL_1970 = 10_000_000;

  /** Earlier times are stand-ins for "unset", such as 0001-01-01 and 1900-01-01. */
  private static final long YEAR_1901 = -2_177_452_800L;

  private static final long YEAR_1990 = 631_152_000;

  /** A cluster is this many times as large as all the other early times together. */
  private static final int CLUSTER_RATIO = 10;

  private long inJanuary;
  private long otherEarly;
  private long later;
  private String januaryExample = "";
  private String laterExample = "";
  private @Nullable EpochUnit likelyUnit;

  /** Whether {@link #noteJanuary} is the method for this time. */
  static boolean isInJanuary(Moment time) {
    return time.epochSecond() >= 0 && time.epochSecond() < FEBRUARY_1970;
  }

  /** A small count such as 0 means unset, and a whole day is a real date. */
  void noteJanuary(Moment time, Decimal count, FieldValue value) {
    EpochUnit unit = EpochUnit.suggestedBy(count);
    boolean wholeDay = time.epochSecond() % DAY == 0 && time.nano() == 0;
    if (unit != null && !wholeDay && inJanuary++ == 0) {
      januaryExample = value.excerpt();
      likelyUnit = unit;
    }
  }

  void note(Moment time, FieldValue value) {
    long second = time.epochSecond();
    if (second >= YEAR_1990) {
      if (later++ == 0) {
        laterExample = value.excerpt();
      }
    } else if (second >= YEAR_1901 && (second < -DAY || second > APRIL_1970)) {
      otherEarly++;
    }
  }

  void add(EpochTally other) {
    if (inJanuary == 0) {
      januaryExample = other.januaryExample;
      likelyUnit = other.likelyUnit;
    }
    laterExample = later == 0 ? other.laterExample : laterExample;
    inJanuary += other.inJanuary;
    otherEarly += other.otherEarly;
    later += other.later;
  }

  void refuseTwoUnits(String field) {
    if (later > 0 && isCluster()) {
      throw PrepageException.refused(
          ("%s seems to have two epoch units: %s of its values, such as %s, fall in January 1970,"
                  + " and others, such as %s, decades later. Add --time-format %s, and each number"
                  + " takes the unit that suits it; --sort-as number sorts them as plain numbers")
              .formatted(field, inJanuary, januaryExample, laterExample, likelyUnit));
    }
  }

  Optional<String> warning(String field) {
    return later == 0 && isCluster()
        ? Optional.of(
            "the times of %s fall in January 1970, as %s does: check whether the unit is %s"
                .formatted(field, januaryExample, likelyUnit))
        : Optional.empty();
  }

  private boolean isCluster() {
    return inJanuary > CLUSTER_RATIO * otherEarly;
  }
}
