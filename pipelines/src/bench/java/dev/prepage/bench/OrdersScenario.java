package dev.prepage.bench;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.concurrent.Callable;

/** What several sort fields and natural order add to a build by one time. */
final class OrdersScenario implements Scenario {
  private static final List<String> OTHERS =
      List.of("score,updated_at", "author:text:asc,updated_at", "title:natural:asc");

  @Override
  public void run(Bench bench) throws Exception {
    long count = bench.size(1_000_000);
    Path feed = bench.feed(count);
    bench.warmLauncher();
    var contenders = new LinkedHashMap<String, Callable<Usage>>();
    contenders.put("--sort updated_at", () -> bench.fromEmpty(bench.buildFeed(feed)));
    for (String sort : OTHERS) {
      Program build = bench.prepage("build", feed, "--name", "feed", "--key", "id", "--sort", sort);
      if (bench.wants(sort)) {
        contenders.put("--sort " + sort, () -> bench.fromEmpty(build));
      }
    }
    Table.ofUsage(Table.text(count) + " entries", bench.inTurn(contenders));
  }
}
