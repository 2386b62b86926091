package dev.prepage.write;

import dev.prepage.model.page.StoredMeta;
import dev.prepage.plan.ranges.PlannedRange;
import java.io.Serializable;
import java.util.List;
import java.util.stream.IntStream;

/** One range of a generation to write. */
public record TargetRange(StoredMeta meta, int number, PlannedRange range) implements Serializable {
  public static TargetRange of(Target target, int number) {
    return new TargetRange(target.meta(), number, target.plan().range(number));
  }

  /** A listing without groups has a page even if it is empty. */
  boolean owesEmptyPage() {
    return number == 0 && meta.totalEntries() == 0 && !meta.grouped();
  }

  static List<TargetRange> all(Target target) {
    return IntStream.range(0, target.plan().rangeCount()).mapToObj(i -> of(target, i)).toList();
  }
}
