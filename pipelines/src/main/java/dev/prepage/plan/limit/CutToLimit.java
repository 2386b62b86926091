package dev.prepage.plan.limit;

import dev.prepage.plan.ranges.Plan;
import dev.prepage.plan.ranges.PlannedRange;
import dev.prepage.runs.RowTotals;
import dev.prepage.runs.Workspace;
import dev.prepage.steps.Steps;
import dev.prepage.steps.TaskId;
import java.util.List;
import java.util.function.BiConsumer;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;

/**
 * Gives the plan of a listing with a limit the totals of what the limit keeps. An entry can be cut
 * from one group and kept in another, so entries are counted run by run, where all its rows meet.
 */
public final class CutToLimit
    extends PTransform<PCollection<KV<Integer, Plan>>, PCollection<KV<Integer, Plan>>> {
  private static final long serialVersionUID = 1;

  private final Workspace workspace;
  private final Steps steps;

  public CutToLimit(Workspace workspace, Steps steps) {
    this.workspace = workspace;
    this.steps = steps;
  }

  @Override
  public PCollection<KV<Integer, Plan>> expand(PCollection<KV<Integer, Plan>> plans) {
    return plans
        .apply("List the ranges", steps.fork(plan -> hasLimit(plan) ? plan.ranges() : List.of()))
        .apply("Send the kept rows to their runs", steps.exchange(this::walk))
        .apply("Count each run", steps.exchange(CutToLimit::count))
        .apply("Cut the plan", steps.join(plans, CutToLimit::cut));
  }

  private void walk(TaskId task, List<PlannedRange> one, BiConsumer<TaskId, KeptRows> send) {
    KeptRows.find(one.get(0), workspace, (run, rows) -> send.accept(task.numbered(run), rows));
  }

  private static void count(TaskId run, List<KeptRows> rows, BiConsumer<TaskId, RowTotals> send) {
    send.accept(run, KeptRows.count(rows));
  }

  private static Plan cut(Plan plan, List<RowTotals> runs) {
    return hasLimit(plan) ? plan.cutTo(RowTotals.sum(runs.stream())) : plan;
  }

  private static boolean hasLimit(Plan plan) {
    return plan.listing().limit().isPresent();
  }
}
