package dev.prepage.plan.keys;

import dev.prepage.plan.read.KeyFacts;
import dev.prepage.plan.read.ListingRuns;
import dev.prepage.runs.HashShare;
import dev.prepage.runs.Workspace;
import dev.prepage.steps.Steps;
import dev.prepage.steps.TaskId;
import java.util.List;
import java.util.function.BiConsumer;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;

/** Leaves one entry for each key. It reads the keys alone, and masks the others in their runs. */
public final class DropRepeatedKeys
    extends PTransform<
        PCollection<KV<Integer, ListingRuns>>, PCollection<KV<Integer, ListingRuns>>> {
  private static final long serialVersionUID = 1;

  private final Workspace workspace;
  private final Steps steps;
  private final boolean anyLive;

  public DropRepeatedKeys(Workspace workspace, Steps steps, boolean anyLive) {
    this.workspace = workspace;
    this.steps = steps;
    this.anyLive = anyLive;
  }

  @Override
  public PCollection<KV<Integer, ListingRuns>> expand(
      PCollection<KV<Integer, ListingRuns>> listings) {
    return listings
        .apply("Share out the keys", steps.fork(this::shares))
        .apply("Send the losers to their runs", steps.exchange(this::findLosers))
        .apply("Mask each run", steps.exchange(this::mask))
        .apply(
            "Attach the masks",
            steps.join(anyLive ? withFacts(listings) : listings, RunMask::attach));
  }

  private PCollection<KV<Integer, ListingRuns>> withFacts(
      PCollection<KV<Integer, ListingRuns>> listings) {
    return listings
        .apply("Share out the live keys", steps.fork(this::liveShares))
        .apply("File the facts", steps.each(this::fileFacts))
        .apply("Attach the facts", steps.join(listings, ListingRuns::withFacts));
  }

  private List<HashShare> liveShares(ListingRuns listing) {
    return listing.listing().live() ? shares(listing) : List.of();
  }

  private KeyFacts fileFacts(HashShare share) {
    return FactNotes.of(share, workspace, steps.supervisor()::advance);
  }

  private List<HashShare> shares(ListingRuns listing) {
    return listing.keyFiles().isEmpty()
        ? List.of()
        : HashShare.split(listing.keyFiles(), Long.MAX_VALUE, workspace.sizes());
  }

  private void findLosers(TaskId task, List<HashShare> one, BiConsumer<TaskId, int[]> send) {
    KeyContest.findLosers(
        one.get(0),
        workspace,
        steps.supervisor()::advance,
        (run, losers) -> send.accept(task.numbered(run), losers));
  }

  private void mask(TaskId run, List<int[]> losers, BiConsumer<TaskId, RunMask> send) {
    send.accept(run, RunMask.write(run.number(), losers, workspace.temp()));
  }
}
