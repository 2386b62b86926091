package dev.prepage.plan.ranges;

import dev.prepage.plan.read.ListingRuns;
import dev.prepage.runs.Workspace;
import dev.prepage.steps.Steps;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;

/** Splits a listing's order into ranges, counts the rows of each, and adds them up to a plan. */
public final class CountRanges
    extends PTransform<PCollection<KV<Integer, ListingRuns>>, PCollection<KV<Integer, Plan>>> {
  private static final long serialVersionUID = 1;

  private final Workspace workspace;
  private final Steps steps;

  public CountRanges(Workspace workspace, Steps steps) {
    this.workspace = workspace;
    this.steps = steps;
  }

  @Override
  public PCollection<KV<Integer, Plan>> expand(PCollection<KV<Integer, ListingRuns>> listings) {
    return listings
        .apply(
            "Split the order",
            steps.fork(listing -> UncountedRange.split(listing, workspace.sizes())))
        .apply("Count each range", steps.each(range -> RangeCount.of(range, workspace)))
        .apply("Place the pages", steps.join(listings, Plan::of));
  }
}
