package dev.prepage.plan.limit;

import static java.util.Objects.requireNonNull;

import dev.prepage.plan.ranges.PageWalk;
import dev.prepage.plan.ranges.PlannedRange;
import dev.prepage.runs.RowTotals;
import dev.prepage.runs.RunCursor;
import dev.prepage.runs.TaggedEntries;
import dev.prepage.runs.Workspace;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/**
 * Rows of one run that a limit keeps.
 *
 * @param entries the {@link TaggedEntries tagged} entry of each row
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record KeptRows(int[] entries, RowTotals totals) implements Serializable {
  private static final int WITHOUT_SORT_VALUE = 1;

  /** Gives the kept rows of one range to a receiver, in batches for each run. */
  static void find(
      PlannedRange range, Workspace workspace, BiConsumer<Integer, KeptRows> receiver) {
    Map<Integer, RowTotals> totals = new HashMap<>();
    var entries =
        new TaggedEntries(
            (run, batch) ->
                receiver.accept(run, new KeptRows(batch, requireNonNull(totals.remove(run)))));
    PageWalk walk = PageWalk.ofRows(range, workspace);
    while (walk.nextPage()) {
      for (int i = 0; i < walk.entries(); i++) {
        RunCursor row = walk.row(i);
        row.addTo(totals.computeIfAbsent(row.run(), run -> new RowTotals()));
        int tag = row.hasSortValue() ? 0 : WITHOUT_SORT_VALUE;
        entries.add(row.run(), TaggedEntries.tagged(row.entry(), tag));
      }
    }
    entries.flush();
  }

  /** The totals of all batches of one run, in which each entry counts once. */
  static RowTotals count(List<KeptRows> batches) {
    var union = new TaggedEntries.Union();
    batches.forEach(batch -> union.add(batch.entries));
    RowTotals totals = RowTotals.sum(batches.stream().map(KeptRows::totals));
    totals.setEntries(union.entries().cardinality(), union.withTag(WITHOUT_SORT_VALUE));
    return totals;
  }
}
