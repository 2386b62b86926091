package dev.prepage.plan;

import dev.prepage.model.entry.EntryRules;
import dev.prepage.model.listing.Listing;
import dev.prepage.plan.keys.DropRepeatedKeys;
import dev.prepage.plan.limit.CutToLimit;
import dev.prepage.plan.ranges.CountRanges;
import dev.prepage.plan.ranges.Plan;
import dev.prepage.plan.read.ListingRuns;
import dev.prepage.plan.read.PartitionRuns;
import dev.prepage.plan.read.ReadJob;
import dev.prepage.runs.HashedFile;
import dev.prepage.runs.Run;
import dev.prepage.runs.RunMerge;
import dev.prepage.runs.Workspace;
import dev.prepage.steps.MergeFiles;
import dev.prepage.steps.Steps;
import dev.prepage.steps.TaskId;
import java.util.List;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;

/**
 * The first pipeline, from the runs that reading gave to a {@link Plan} for each listing. No task
 * holds more than one run, one shard of the keys, or a window on each of a bounded number of files.
 */
public final class PlanListings
    extends PTransform<PCollection<KV<TaskId, PartitionRuns>>, PCollection<KV<Integer, Plan>>> {
  private static final long serialVersionUID = 1;

  private final ReadJob job;
  private final Steps steps;
  private final boolean fewRuns;

  /** With {@code fewRuns}, nothing is merged: were there many, reading them would only be slow. */
  public PlanListings(ReadJob job, Steps steps, boolean fewRuns) {
    this.fewRuns = fewRuns;
    this.job = job;
    this.steps = steps;
  }

  /** Stages that no listing needs are left out, since each costs time at start-up. */
  @Override
  public PCollection<KV<Integer, Plan>> expand(PCollection<KV<TaskId, PartitionRuns>> partitions) {
    Workspace workspace = job.workspace();
    List<Listing> listings = job.rules().stream().map(EntryRules::listing).toList();
    PCollection<KV<Integer, Listing>> all =
        partitions.getPipeline().apply("List the listings", steps.begin(listings));
    PCollection<KV<Integer, ListingRuns>> runs =
        partitions.apply("Gather the runs", steps.join(all, ListingRuns::of));
    if (job.rules().stream().anyMatch(rules -> rules.keyParts() > 0)) {
      boolean anyLive = listings.stream().anyMatch(Listing::live);
      runs = fewRuns ? runs : runs.apply("Merge key files", mergeKeyFiles());
      runs = runs.apply(new DropRepeatedKeys(workspace, steps, anyLive));
    }
    runs = fewRuns ? runs : runs.apply("Merge runs", mergeRuns());
    PCollection<KV<Integer, Plan>> plans = runs.apply(new CountRanges(workspace, steps));
    return listings.stream().anyMatch(listing -> listing.limit().isPresent())
        ? plans.apply(new CutToLimit(workspace, steps))
        : plans;
  }

  private MergeFiles<ListingRuns, HashedFile> mergeKeyFiles() {
    return new MergeFiles<>(
        job.workspace(),
        steps,
        ListingRuns::keyFiles,
        HashedFile::merge,
        ListingRuns::withKeyFiles);
  }

  private MergeFiles<ListingRuns, Run> mergeRuns() {
    return new MergeFiles<>(
        job.workspace(), steps, ListingRuns::runs, RunMerge::toOneRun, ListingRuns::withRuns);
  }
}
