package dev.prepage.plan.ranges;

import dev.prepage.model.listing.Listing;
import dev.prepage.plan.read.ListingRuns;
import dev.prepage.plan.read.SmallBucket;
import dev.prepage.runs.Workspace;
import java.util.List;

/** Plans a few entries without repeated keys, with neither Beam nor Redis. */
public final class SmallPlan {
  private SmallPlan() {}

  public static Plan of(Listing.Builder listing, Workspace workspace, List<String> texts) {
    ListingRuns read = SmallBucket.read(listing, workspace, texts);
    List<UncountedRange> ranges = UncountedRange.split(read, workspace.sizes());
    return Plan.of(read, ranges.stream().map(range -> RangeCount.of(range, workspace)).toList());
  }
}
