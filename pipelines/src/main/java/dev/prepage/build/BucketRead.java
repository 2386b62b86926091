package dev.prepage.build;

import dev.prepage.model.entry.EntryRules;
import dev.prepage.plan.Intake;
import dev.prepage.plan.Plan;
import dev.prepage.plan.PlanJob;
import dev.prepage.plan.Sizes;
import dev.prepage.store.source.BucketMovedException;
import dev.prepage.store.source.Partition;
import dev.prepage.store.source.Scan;
import dev.prepage.store.source.SourceEvent;
import dev.prepage.temp.TempFolder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;

/** A complete read of the bucket, and the plan that it gave for each listing. */
record BucketRead(Scan scan, List<Plan> plans) {
  private static final int ATTEMPTS = 4;
  private static final Duration PAUSE = Duration.ofSeconds(1);

  /** Reads the bucket, and again if the store moved keys meanwhile. */
  static BucketRead of(
      Input input,
      List<EntryRules> rules,
      Pipelines pipelines,
      TempFolder temp,
      Sizes sizes,
      BuildListener listener) {
    for (int attempt = 1; ; attempt++) {
      try {
        temp.make();
        Scan scan = input.scan();
        temp.holdOnHeap(sizes.heldBytesFor(scan.size()), pipelines.sharesValues());
        listener.phase(Phase.READ, scan.size());
        long seed = ThreadLocalRandom.current().nextLong();
        pipelines.run(
            scan.partitions().isEmpty() ? Integer.MAX_VALUE : scan.partitions().size(),
            (begin, watch) ->
                input.plan(begin, scan, new PlanJob(rules, temp, sizes, seed, watch)));
        scan.confirmComplete();
        return new BucketRead(
            scan,
            IntStream.range(0, rules.size()).mapToObj(i -> PlanJob.result(i).load(temp)).toList());
      } catch (BucketMovedException moved) {
        if (attempt == ATTEMPTS || Thread.currentThread().isInterrupted()) {
          throw moved;
        }
        listener.note("reading again, because " + moved.getMessage());
        temp.remove();
        LockSupport.parkNanos(PAUSE.multipliedBy(attempt).toNanos());
      }
    }
  }

  ReadReport report() {
    Intake intake = plans.get(0).intake();
    List<Partition> partitions = scan.partitions();
    var reports = new ArrayList<PartitionReport>();
    intake
        .partitions()
        .headMap(partitions.size())
        .forEach(
            (number, effort) ->
                reports.add(
                    new PartitionReport(
                        partitions.get(number).name(),
                        effort.entries(),
                        Duration.ofNanos(effort.nanos()))));
    return new ReadReport(
        reports,
        intake.events(SourceEvent.DELETED),
        intake.events(SourceEvent.VANISHED),
        intake.events(SourceEvent.SIBLINGS),
        scan.skippedFiles());
  }
}
