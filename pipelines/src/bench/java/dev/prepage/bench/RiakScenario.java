package dev.prepage.bench;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.prepage.store.riak.RiakWire;
import dev.prepage.store.source.StoreRequest;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;

/** A whole build from a real Riak, against the two ways that Riak's users have without Prepage. */
final class RiakScenario implements Scenario {
  private static final ObjectMapper JSON = new ObjectMapper();

  // Riak's built-in reduce sorts whole values, so the bucket's values start with their time.
  private static final String SORT_JOB =
      """
      {"inputs":"%s","timeout":3600000,"query":[
        {"map":{"language":"erlang","module":"riak_kv_mapreduce","function":"map_object_value"}},
        {"reduce":{"language":"erlang","module":"riak_kv_mapreduce","function":"reduce_sort",
                   "arg":{"reduce_phase_only_1":true}}}]}
      """;

  @Override
  public void run(Bench bench) throws Exception {
    String riak = System.getenv(RiakWire.REAL_NODE_VARIABLE);
    if (riak == null) {
      System.out.println("Skipped: set " + RiakWire.REAL_NODE_VARIABLE + " to a real node's URI.");
      return;
    }
    long count = bench.size(100_000);
    String bucket = "prepage-bench-" + count;
    Path feed = bench.feed(count);
    Path posts = bench.text("time-first-" + count + ".jsonl", out -> putTimeFirst(feed, out));
    bench.prepage("load", posts, "--into", riak, "--bucket", bucket, "--key", "id").run();
    bench.warmLauncher();

    var contenders = new LinkedHashMap<String, Callable<Double>>();
    String folding = riak + (riak.contains("?") ? "&" : "?") + "read=folds";
    contenders.put("Prepage, every page", () -> build(bench, riak, bucket, count));
    contenders.put("Prepage, every page, by folds", () -> build(bench, folding, bucket, count));
    StoreRequest request = StoreRequest.of(riak, bucket);
    contenders.put("List the keys and get each", () -> time(request, count, RiakWire::listAndGet));
    contenders.put("One page by map/reduce", () -> time(request, count, on -> sort(on, bucket)));
    print(count, bench.inTurn(contenders));
  }

  private static double build(Bench bench, String riak, String bucket, long count)
      throws Exception {
    Usage usage =
        bench.fromEmpty(
            bench.prepage("build", riak, "--bucket", bucket, "--name", "posts", "--json"));
    expect(count, JSON.readTree(usage.out()).get("kept").asLong());
    return usage.wall();
  }

  /** Goes through a bucket, and returns how many entries it saw. */
  private interface Reading {
    long over(RiakWire wire) throws IOException;
  }

  private static double time(StoreRequest bucket, long count, Reading reading) throws IOException {
    try (var wire = new RiakWire(bucket)) {
      long start = System.nanoTime();
      expect(count, reading.over(wire));
      return (System.nanoTime() - start) / 1e9;
    }
  }

  private static long sort(RiakWire wire, String bucket) throws IOException {
    long values = 0;
    for (String result : wire.mapReduce(SORT_JOB.formatted(bucket))) {
      values += JSON.readTree(result).size();
    }
    return values;
  }

  private static void expect(long count, long seen) throws IOException {
    if (seen != count) {
      throw new IOException("read " + seen + " of " + count + " entries");
    }
  }

  private static void putTimeFirst(Path feed, Writer out) throws IOException {
    for (String line : Files.readAllLines(feed)) {
      JsonNode post = JSON.readTree(line);
      ObjectNode moved = JSON.createObjectNode().set("updated_at", post.get("updated_at"));
      out.write(moved.setAll((ObjectNode) post) + "\n");
    }
  }

  private static void print(long count, Map<String, List<Double>> seconds) {
    var table = new Table("Riak, " + Table.text(count) + " entries", "Wall s", "Against first");
    double first = Bench.median(seconds.values().iterator().next());
    seconds.forEach(
        (name, runs) -> table.row(name, Bench.median(runs), Bench.median(runs) / first));
  }
}
