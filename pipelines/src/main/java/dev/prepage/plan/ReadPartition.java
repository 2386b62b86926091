package dev.prepage.plan;

import dev.prepage.runs.RunBuilder;
import dev.prepage.steps.Step;
import dev.prepage.store.source.Partition;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/** Reads a partition into sorted runs. */
final class ReadPartition implements Step<ReadPartition.Task, Sorted> {
  private static final long serialVersionUID = 1;

  /** A bucket without partitions has one task without one, so that the later steps still run. */
  record Task(int number, @Nullable Partition partition, boolean sized) implements Serializable {}

  private final PlanJob job;
  private final Queue<List<RunBuilder>> spareBuilders = new ConcurrentLinkedQueue<>();

  ReadPartition(PlanJob job) {
    this.job = job;
  }

  @Override
  public void run(Iterable<Task> tasks, Next<Sorted> next) {
    Task task = tasks.iterator().next();
    List<RunBuilder> builders =
        Objects.requireNonNullElseGet(spareBuilders.poll(), () -> PartitionSorter.buildersFor(job));
    var sorter = new PartitionSorter(job, task.number, builders);
    if (task.partition != null) {
      sorter.read(task.partition, task.sized);
    }
    sorter.finish().forEach(sorted -> next.gather(sorted.listing(), sorted));
    spareBuilders.add(builders);
  }
}
