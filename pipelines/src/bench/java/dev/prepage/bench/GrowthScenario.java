package dev.prepage.bench;

import dev.prepage.build.ShrunkenBuild;
import dev.prepage.runs.Sizes;
import dev.prepage.temp.ObjectStore;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * How the requests to an object store grow with the bucket, in builds that are shrunk so that they
 * have as many runs, ranges and shards as far larger ones.
 */
final class GrowthScenario implements Scenario {
  /** As many as ten million entries of the feed give. */
  private static final int RUNS = 96;

  @Override
  public void run(Bench bench) throws Exception {
    var table =
        new Table(
            "As for",
            "Runs",
            "Opens",
            "KB written",
            "KB read",
            "Opens against first",
            "Read against first");
    ObjectStore.Traffic first = null;
    for (long times : List.of(1L, 10L, 100L)) {
      Path folder = Files.createDirectory(bench.scratch().resolve("times" + times));
      int runs = (int) bench.size(RUNS * times);
      ObjectStore.Traffic traffic =
          ShrunkenBuild.run(runs, Sizes.ON_A_CLUSTER.mostFiles(), bench.redis(), folder);
      first = first == null ? traffic : first;
      table.row(
          Table.text(bench.size(10_000_000L * times)) + " entries",
          traffic.created("keys"),
          traffic.opens(),
          traffic.bytesWritten() >> 10,
          traffic.bytesRead() >> 10,
          traffic.opens() / (double) first.opens(),
          traffic.bytesRead() / (double) first.bytesRead());
    }
  }
}
