package dev.prepage.bench;

import java.util.List;
import java.util.Map;

/** Fifty million entries with {@code --fields}, once, in the default heap. Needs 25 GB of disk. */
final class LargestScenario implements Scenario {
  @Override
  public void run(Bench bench) throws Exception {
    long count = bench.size(50_000_000);
    bench.warmLauncher();
    Usage usage = bench.fromEmpty(bench.buildFeed(bench.feed(count), "--fields", "author,score"));
    Table.ofUsage(Table.text(count) + " entries", Map.of("--fields author,score", List.of(usage)));
  }

  @Override
  public boolean onlyByName() {
    return true;
  }
}
