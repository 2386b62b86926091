package dev.prepage.plan.ranges;

import dev.prepage.model.Bytes;
import dev.prepage.runs.RowTotals;
import dev.prepage.runs.RunCursor;
import dev.prepage.runs.RunMerge;
import dev.prepage.runs.RunPosition;
import dev.prepage.runs.Workspace;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;

/**
 * What one range holds.
 *
 * @param starts where its rows begin in each run
 * @param groups whose edges know nothing of other ranges until {@link Plan#of} places them
 */
record RangeCount(List<RunPosition> starts, RangeGroups groups, RowTotals totals)
    implements Serializable {
  static RangeCount of(UncountedRange range, Workspace workspace) {
    RunMerge merge = RunMerge.ofRows(workspace, range.slices(), range.from());
    List<RunPosition> starts = merge.positions();
    var totals = new RowTotals();
    try (var groups = new RangeGroups.GroupWriter(workspace.temp(), range.listing())) {
      while (merge.isBelow(range.to())) {
        groups.add(countFirstGroup(merge, range.to(), totals));
      }
      return new RangeCount(starts, groups.written(), totals);
    }
  }

  /** Counting needs no order within a group, so each run gives up its whole share at once. */
  private static GroupShare countFirstGroup(RunMerge merge, byte[] to, RowTotals totals) {
    byte[] group = merge.first().group();
    byte[] groupEnd =
        new Bytes(group.length + UncountedRange.END.length)
            .append(group)
            .append(UncountedRange.END)
            .array();
    byte[] bound = Arrays.compareUnsigned(groupEnd, to) < 0 ? groupEnd : to;
    long before = totals.rows();
    for (; merge.isBelow(bound); merge.replay()) {
      for (RunCursor row = merge.first(); row.isBelow(bound); row.advance()) {
        row.addTo(totals);
      }
    }
    long count = totals.rows() - before;
    return new GroupShare(group, 0, count, count);
  }
}
