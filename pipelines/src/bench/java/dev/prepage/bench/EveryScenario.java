package dev.prepage.bench;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;

/** Later rounds of {@code --every}, each on a changed bucket, against DuckDB before and after. */
final class EveryScenario implements Scenario {
  private static final int WARM_ROUNDS = 1;

  @Override
  public void run(Bench bench) throws Exception {
    long count = bench.size(1_000_000);
    Path feed = bench.feed(count);
    bench.warmLauncher();
    Program peer = DuckDb.pages(bench, feed);
    var duckDb = new ArrayList<Double>(List.of(bench.fromEmpty(peer).wall()));
    double cold = bench.fromEmpty(bench.buildFeed(feed)).wall();
    long interval = (long) Math.ceil(cold) + Math.max(1, bench.restSeconds());
    double later = Bench.median(laterRounds(bench, feed, interval));
    while (duckDb.size() < bench.runs()) {
      duckDb.add(bench.fromEmpty(peer).wall());
    }
    var table = new Table(Table.text(count) + " entries", "Wall s", "Wall against first");
    table.row("A later round of --every", later, 1.0);
    table.row("DuckDB into redis-cli", Bench.median(duckDb), Bench.median(duckDb) / later);
  }

  private static List<Double> laterRounds(Bench bench, Path feed, long interval) throws Exception {
    Path changes = Files.copy(bench.feed(1), bench.scratch().resolve("changes.jsonl"));
    Path log = bench.scratch().resolve("every.log");
    bench.redis().sync().flushall();
    Program every = bench.buildFeed(feed, changes, "--every", interval + "s", "--json");
    Process process = every.builder().redirectError(log.toFile()).start();
    var seconds = new ArrayList<Double>();
    try (MappingIterator<JsonNode> reports =
        new ObjectMapper().readerFor(JsonNode.class).readValues(process.getInputStream())) {
      while (seconds.size() < WARM_ROUNDS + bench.runs()) {
        JsonNode report = reports.hasNext() ? reports.next() : null;
        if (report == null || report.path("outcome").asText().equals("failed")) {
          throw new AssertionError("A round failed:\n" + Files.readString(log));
        }
        // A round that began before the change below writes nothing, and does not count.
        if (report.path("outcome").asText().equals("published")) {
          seconds.add(report.get("seconds").asDouble());
          Files.writeString(
              changes,
              "{\"id\":" + seconds.size() + ",\"updated_at\":null}\n",
              StandardOpenOption.APPEND);
        }
      }
    } finally {
      process.destroy();
      process.waitFor();
    }
    return seconds.subList(WARM_ROUNDS, seconds.size());
  }
}
