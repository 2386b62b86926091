package dev.prepage.build;

import dev.prepage.plan.ranges.Plan;
import dev.prepage.plan.read.ReadAccount;
import dev.prepage.store.source.Partition;
import dev.prepage.store.source.Scan;
import dev.prepage.store.source.SourceEvent;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** A complete read of the bucket, and the plan that it gave for each listing. */
record BucketRead(Scan scan, List<Plan> plans) implements AutoCloseable {
  @Override
  public void close() {
    scan.close();
  }

  ReadReport report() {
    ReadAccount account = plans.get(0).account();
    List<Partition> partitions = scan.partitions();
    var reports = new ArrayList<PartitionReport>();
    account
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
        account.events(SourceEvent.DELETED),
        account.events(SourceEvent.VANISHED),
        account.events(SourceEvent.SIBLINGS),
        scan.skippedFiles());
  }
}
