package dev.prepage.model.time;

import dev.prepage.model.json.Decimal;
import org.jspecify.annotations.Nullable;

/** What a bare number of time since 1970 counts. */
public enum EpochUnit {
  SECONDS("epoch-s", 0),
  MILLISECONDS("epoch-ms", 3),
  MICROSECONDS("epoch-us", 6),
  NANOSECONDS("epoch-ns", 9);

  private static final EpochUnit[] ALL = values();

  private final String format;
  private final int fractionDigits;

  EpochUnit(String format, int fractionDigits) {
    this.format = format;
    this.fractionDigits = fractionDigits;
  }

  /** The unit that a {@code --time-format} names; null if it is a pattern. */
  public static @Nullable EpochUnit named(String format) {
    for (EpochUnit unit : ALL) {
      if (unit.format.equals(format)) {
        return unit;
      }
    }
    return null;
  }

  /**
   * The unit that puts a count in the years 1973 to 5138, which are those with 9 to 11 digits of
   * seconds; null if none does.
   */
  public static @Nullable EpochUnit suggestedBy(Decimal count) {
    if (count.precision() > 0 && !count.negative()) {
      for (EpochUnit unit : ALL) {
        long digits = count.exponent() - unit.fractionDigits;
        if (digits >= 9 && digits <= 11) {
          return unit;
        }
      }
    }
    return null;
  }

  int fractionDigits() {
    return fractionDigits;
  }

  @Override
  public String toString() {
    return format;
  }
}
