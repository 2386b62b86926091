package dev.prepage.model.time;

import dev.prepage.model.json.Decimal;
import java.util.Set;

/** Reads numbers as counts since 1970, in the units that {@code --time-format} names. */
final class EpochCounts {
  private final EpochUnit[] units;
  private final Decimal count = new Decimal();

  EpochCounts(Set<EpochUnit> units) {
    this.units = units.toArray(EpochUnit[]::new);
  }

  int units() {
    return units.length;
  }

  TimeForm read(byte[] text, int start, int end, Moment into) {
    if (units.length == 0 || !count.read(text, start, end)) {
      return TimeForm.NOT_A_TIME;
    }
    for (EpochUnit unit : units) {
      // Zero is the same time in every unit.
      if (units.length == 1 || count.precision() == 0 || unit == EpochUnit.suggestedBy(count)) {
        // Milliseconds read as seconds land some 50,000 years ahead: the unit is wrong.
        boolean plausible =
            into.setEpoch(count, unit)
                && into.epochSecond() >= Moment.YEAR_0
                && into.epochSecond() < Moment.YEAR_10000;
        return plausible ? TimeForm.WITH_OFFSET : TimeForm.OUT_OF_RANGE;
      }
    }
    return TimeForm.OUT_OF_RANGE;
  }
}
