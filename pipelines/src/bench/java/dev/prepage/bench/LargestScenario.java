package dev.prepage.bench;

import java.util.List;

/**
 * Ten and fifty million entries with {@code --compact --fields}, once each, in the default heap.
 * The larger has so many runs that they are merged first. Needs 30 GB of disk.
 */
final class LargestScenario implements Scenario {
  @Override
  public void run(Bench bench) throws Exception {
    bench.warmLauncher();
    var table = new Table("--compact --fields", "Wall s", "Peak MB", "CPU µs for each entry");
    for (long full : List.of(10_000_000L, 50_000_000L)) {
      long count = bench.size(full);
      Usage usage =
          bench.fromEmpty(
              bench.buildFeed(bench.feed(count), "--compact", "--fields", "author,score"));
      table.row(
          Table.text(count) + " entries",
          usage.wall(),
          Math.round(usage.peakMegabytes()),
          (usage.user() + usage.system()) * 1e6 / count);
    }
  }

  @Override
  public boolean onlyByName() {
    return true;
  }
}
