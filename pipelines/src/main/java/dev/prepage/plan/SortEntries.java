package dev.prepage.plan;

import dev.prepage.model.StoredEntry;
import dev.prepage.runs.RunBuilder;
import dev.prepage.steps.Step;
import dev.prepage.steps.Steps;
import java.util.List;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.SerializableFunction;
import org.apache.beam.sdk.transforms.windowing.GlobalWindow;
import org.apache.beam.sdk.values.KV;
import org.jspecify.annotations.Nullable;

/** Sorts the entries of a caller's own transform into runs, taking each bundle for a partition. */
final class SortEntries<T> extends DoFn<T, KV<Long, byte[]>> {
  private static final long serialVersionUID = 1;

  private final PlanJob job;
  private final SerializableFunction<T, StoredEntry> toEntry;
  private transient @Nullable List<RunBuilder> builders;
  private transient @Nullable PartitionSorter sorter;

  SortEntries(PlanJob job, SerializableFunction<T, StoredEntry> toEntry) {
    this.job = job;
    this.toEntry = toEntry;
  }

  @ProcessElement
  public void process(ProcessContext context) {
    job.watch().over(() -> sorter().unorderedEntry(toEntry.apply(context.element())));
    job.watch().advance(1);
  }

  @FinishBundle
  public void finish(FinishBundleContext context) {
    if (sorter != null) {
      GlobalWindow window = GlobalWindow.INSTANCE;
      Step.Next<Sorted> next =
          Steps.sendingTo(kv -> context.output(kv, window.maxTimestamp(), window), job.watch());
      job.watch().over(() -> sorter().finish().forEach(one -> next.gather(one.listing(), one)));
      sorter = null;
    }
  }

  private PartitionSorter sorter() {
    if (builders == null) {
      builders = PartitionSorter.buildersFor(job);
    }
    if (sorter == null) {
      sorter = new PartitionSorter(job, 0, builders);
    }
    return sorter;
  }
}
