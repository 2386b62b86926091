package dev.prepage.build;

import dev.prepage.model.EntryTraits;
import dev.prepage.model.entry.EntryRules;
import dev.prepage.plan.PlanListings;
import dev.prepage.plan.ranges.Plan;
import dev.prepage.plan.read.ReadJob;
import dev.prepage.runner.Pipelines;
import dev.prepage.runner.Tasks;
import dev.prepage.runs.Sizes;
import dev.prepage.runs.Workspace;
import dev.prepage.store.retry.Retries;
import dev.prepage.store.source.BucketMovedException;
import dev.prepage.store.source.Scan;
import dev.prepage.store.source.Workplace;
import dev.prepage.temp.TempNames;
import dev.prepage.temp.TempStore;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Function;

/** Runs the first pipeline over one build's bucket, and again if the store moved keys meanwhile. */
final class BucketPlanner {
  private static final int ATTEMPTS = 4;
  private static final int USUAL_COMPRESSION = 8;

  private final EntryInput input;
  private final Pipelines pipelines;
  private final Workspace workspace;
  private final BuildListener listener;

  /** The temp folder and, unless that is one, a folder on this machine for the source to use. */
  private final List<TempStore> folders = new ArrayList<>();

  BucketPlanner(
      EntryInput input,
      Optional<String> pagePrefix,
      Pipelines pipelines,
      Workspace workspace,
      BuildListener listener) {
    this.pipelines = pipelines;
    this.workspace = workspace;
    this.listener = listener;
    folders.add(workspace.temp());
    Path local = workspace.temp().localPath().orElseGet(this::addLocalFolder);
    this.input = input.within(new Workplace(pagePrefix, local));
  }

  EntryTraits traits() {
    return input.traits();
  }

  String description() {
    return input.description();
  }

  boolean isStore() {
    return input.isStore();
  }

  /** The function gives the listings' rules, from what a scan found out about the entries. */
  BucketRead read(Function<Optional<EntryTraits>, List<EntryRules>> rules) {
    return Retries.pausing(Duration.ofSeconds(1), Duration.ofSeconds(3))
        .atMost(ATTEMPTS)
        .beforeEach(
            moved -> {
              listener.note("reading again, because " + moved.getMessage());
              removeFolders();
            })
        .run(() -> readOnce(rules), BucketMovedException.class::isInstance);
  }

  void removeFolders() {
    folders.forEach(TempStore::remove);
  }

  private BucketRead readOnce(Function<Optional<EntryTraits>, List<EntryRules>> rules) {
    folders.forEach(TempStore::make);
    Scan scan = narrowedTo(rules.apply(Optional.empty())).scan();
    try {
      listener.phase(Phase.READ, scan.size());
      long keySeed = ThreadLocalRandom.current().nextLong();
      List<Plan> plans = plan(scan, new ReadJob(rules.apply(scan.traits()), workspace, keySeed));
      scan.confirmComplete();
      return new BucketRead(scan, plans);
    } catch (RuntimeException | Error e) {
      scan.close();
      throw e;
    }
  }

  /** The input less what no listing uses, if every listing names its fields. */
  private EntryInput narrowedTo(List<EntryRules> rules) {
    var members = new HashSet<String>();
    for (EntryRules each : rules) {
      Optional<Set<String>> used = each.usedMembers();
      if (used.isEmpty()) {
        return input;
      }
      members.addAll(used.get());
    }
    return input.usingOnly(members);
  }

  private List<Plan> plan(Scan scan, ReadJob job) {
    return pipelines.run(
        job.rules().size(),
        Tasks.large(scan.partitions().isEmpty() ? Integer.MAX_VALUE : scan.partitions().size()),
        workspace.temp(),
        (begin, steps) ->
            input
                .read(begin, scan, job, steps)
                .apply(new PlanListings(job, steps, givesFewRuns(scan, job))));
  }

  /** Whether the scan is plainly too small to need merging, even if its files are compressed. */
  private static boolean givesFewRuns(Scan scan, ReadJob job) {
    Sizes sizes = job.workspace().sizes();
    long runs = scan.partitions().size() + scan.size() * USUAL_COMPRESSION / sizes.runBytes();
    return scan.size() > 0 && runs * job.rules().size() <= sizes.mostFiles();
  }

  private Path addLocalFolder() {
    TempStore local = TempStore.under(TempNames.defaultParent());
    folders.add(local);
    return local.localPath().orElseThrow();
  }
}
