package dev.prepage.plan.read;

import dev.prepage.model.StoredEntry;
import dev.prepage.runs.RunBuilder;
import dev.prepage.steps.Steps;
import dev.prepage.steps.Supervisor;
import dev.prepage.steps.TaskId;
import java.util.List;
import java.util.function.BiConsumer;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.SerializableFunction;
import org.apache.beam.sdk.transforms.windowing.GlobalWindow;
import org.apache.beam.sdk.transforms.windowing.GlobalWindows;
import org.apache.beam.sdk.transforms.windowing.Window;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.jspecify.annotations.Nullable;

/** Sorts the output of a caller's own transform into runs, taking each bundle for a partition. */
public final class SortEntries<T>
    extends PTransform<PCollection<T>, PCollection<KV<TaskId, PartitionRuns>>> {
  private static final long serialVersionUID = 1;

  private final SerializableFunction<T, StoredEntry> toEntry;
  private final ReadJob job;
  private final Supervisor supervisor;

  public SortEntries(SerializableFunction<T, StoredEntry> toEntry, ReadJob job, Steps steps) {
    this.toEntry = toEntry;
    this.job = job;
    supervisor = steps.supervisor();
  }

  @Override
  public PCollection<KV<TaskId, PartitionRuns>> expand(PCollection<T> entries) {
    return entries
        .apply("Leave windows", Window.into(new GlobalWindows()))
        .apply("Sort into runs", ParDo.of(new SortBundle()))
        .setCoder(Steps.taskCoder());
  }

  private final class SortBundle extends DoFn<T, KV<TaskId, PartitionRuns>> {
    private static final long serialVersionUID = 1;

    private transient @Nullable List<RunBuilder> builders;
    private transient @Nullable PartitionSorter sorter;

    @ProcessElement
    public void process(ProcessContext context) {
      supervisor.over(() -> sorter().unorderedEntry(toEntry.apply(context.element())));
      supervisor.advance(1);
    }

    @FinishBundle
    public void finish(FinishBundleContext context) {
      if (sorter != null) {
        GlobalWindow window = GlobalWindow.INSTANCE;
        BiConsumer<TaskId, PartitionRuns> send =
            (task, runs) -> context.output(KV.of(task, runs), window.maxTimestamp(), window);
        supervisor.over(() -> sorter().finish(send));
        sorter = null;
      }
    }

    private PartitionSorter sorter() {
      if (builders == null) {
        builders = PartitionSorter.buildersFor(job);
      }
      if (sorter == null) {
        sorter = new PartitionSorter(job, 0, builders, supervisor::advance);
      }
      return sorter;
    }
  }
}
