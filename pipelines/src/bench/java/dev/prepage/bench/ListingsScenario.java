package dev.prepage.bench;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.concurrent.Callable;

/** What groups, the index and a job of three listings add to a plain build. */
final class ListingsScenario implements Scenario {
  private static final String JOB =
      """
      source: SOURCE
      key: id
      listings:
        - name: newest
          sort: updated_at
        - name: oldest
          sort: updated_at
          order: asc
        - name: best
          sort: score
      """;

  @Override
  public void run(Bench bench) throws Exception {
    long count = bench.size(1_000_000);
    Path feed = bench.feed(count);
    Path job = bench.scratch().resolve("job.yaml");
    Files.writeString(job, JOB.replace("SOURCE", "'" + feed.toString().replace("'", "''") + "'"));
    bench.warmLauncher();
    var contenders = new LinkedHashMap<String, Callable<Usage>>();
    contenders.put("Plain", () -> bench.fromEmpty(bench.buildFeed(feed)));
    contenders.put(
        "--group-by author", () -> bench.fromEmpty(bench.buildFeed(feed, "--group-by", "author")));
    contenders.put("--index", () -> bench.fromEmpty(bench.buildFeed(feed, "--index")));
    contenders.put(
        "--job, three listings", () -> bench.fromEmpty(bench.prepage("build", "--job", job)));
    Table.ofUsage(Table.text(count) + " entries", bench.inTurn(contenders));
  }
}
