package dev.prepage.write;

import dev.prepage.steps.Steps;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;

/** Writes the pages of each range, and leaves the index's rows in files. */
final class WritePages
    extends PTransform<PCollection<KV<Integer, Target>>, PCollection<KV<Integer, Receipt>>> {
  private static final long serialVersionUID = 1;

  private final WriteJob job;
  private final Steps steps;

  WritePages(WriteJob job, Steps steps) {
    this.job = job;
    this.steps = steps;
  }

  @Override
  public PCollection<KV<Integer, Receipt>> expand(PCollection<KV<Integer, Target>> targets) {
    return targets
        .apply("List the ranges", steps.fork(TargetRange::all))
        .apply("Write each range", steps.each(this::write))
        .apply(
            "Add up the receipts",
            steps.join(targets, (target, ranges) -> Receipt.sum(target.meta(), ranges)));
  }

  private Receipt write(TargetRange range) {
    return new RangeWriter(job, range, steps.supervisor()::advance).write();
  }
}
