package dev.prepage.build;

import dev.prepage.plan.ranges.Plan;
import dev.prepage.plan.read.ReadAccount;
import dev.prepage.store.source.Partition;
import dev.prepage.store.source.Scan;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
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
    var events = new HashMap<>(account.events());
    scan.events().forEach((event, count) -> events.merge(event, count, Long::sum));
    return new ReadReport(reports, events);
  }
}
