package dev.prepage.write;

import dev.prepage.steps.Steps;
import java.util.List;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;

/**
 * The second pipeline. It depends on the plans and their runs alone, and gives a receipt for each
 * target, keyed by its index.
 */
public final class WriteListings extends PTransform<PBegin, PCollection<KV<Integer, Receipt>>> {
  private static final long serialVersionUID = 1;

  private final transient List<Target> targets;
  private final WriteJob job;
  private final Steps steps;

  public WriteListings(List<Target> targets, WriteJob job, Steps steps) {
    this.targets = targets;
    this.job = job;
    this.steps = steps;
  }

  @Override
  public PCollection<KV<Integer, Receipt>> expand(PBegin begin) {
    PCollection<KV<Integer, Receipt>> pages =
        begin.apply("List the targets", steps.begin(targets)).apply(new WritePages(job, steps));
    return targets.stream().anyMatch(target -> job.isIndexed(target.meta()))
        ? pages.apply(new WriteIndex(job, steps))
        : pages;
  }
}
