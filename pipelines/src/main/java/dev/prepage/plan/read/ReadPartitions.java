package dev.prepage.plan.read;

import dev.prepage.runs.RunBuilder;
import dev.prepage.steps.Steps;
import dev.prepage.steps.TaskId;
import dev.prepage.store.source.Partition;
import dev.prepage.store.source.Scan;
import java.util.List;
import java.util.function.BiConsumer;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;
import org.jspecify.annotations.Nullable;

/** Reads each partition of a scan once, into sorted runs for every listing. */
public final class ReadPartitions
    extends PTransform<PBegin, PCollection<KV<TaskId, PartitionRuns>>> {
  private static final long serialVersionUID = 1;

  private final transient Scan scan;
  private final boolean sized;
  private final ReadJob job;
  private final Steps steps;

  /** Each worker has a copy of this object, and reuses its builders from task to task. */
  private transient @Nullable List<RunBuilder> builders;

  public ReadPartitions(Scan scan, ReadJob job, Steps steps) {
    this.scan = scan;
    this.job = job;
    this.steps = steps;
    sized = scan.size() > 0;
  }

  @Override
  public PCollection<KV<TaskId, PartitionRuns>> expand(PBegin begin) {
    return begin
        .apply("Scan", steps.begin(List.of(List.copyOf(scan.partitions()))))
        .apply("List the partitions", steps.fork(partitions -> partitions))
        .apply("Sort each into runs", steps.exchange(this::read));
  }

  private void read(TaskId task, List<Partition> one, BiConsumer<TaskId, PartitionRuns> send) {
    if (builders == null) {
      builders = PartitionSorter.buildersFor(job);
    }
    var sorter = new PartitionSorter(job, task.number(), builders, steps.supervisor()::advance);
    sorter.read(one.get(0), sized);
    sorter.finish(send);
  }
}
