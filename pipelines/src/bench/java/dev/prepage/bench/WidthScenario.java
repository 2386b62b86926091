package dev.prepage.bench;

import dev.prepage.store.redis.RedisServer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Callable;

/** Builds of other shapes than the feed, small and large, with their cost against the feed's. */
final class WidthScenario implements Scenario {
  private static final String FEED = "the feed";

  /** A build, with the entries and the uncompressed bytes that it reads. */
  private record Work(Program build, long entries, long bytes) {}

  @Override
  public void run(Bench bench) throws Exception {
    bench.warmLauncher();
    for (long count : new long[] {bench.size(10_000), bench.size(1_000_000)}) {
      try (RedisServer store = RedisServer.start()) {
        var chosen = new LinkedHashMap<String, Work>();
        for (var row : rows(bench, new Shapes(bench, count), store).entrySet()) {
          if (row.getKey().equals(FEED) || bench.wants(row.getKey())) {
            chosen.put(row.getKey(), row.getValue().call());
          }
        }
        measure(bench, Table.text(count) + " entries", chosen);
      }
    }
  }

  private static Map<String, Callable<Work>> rows(Bench bench, Shapes shapes, RedisServer store) {
    var of = new Builds(bench, shapes.count());
    var rows = new LinkedHashMap<String, Callable<Work>>();
    rows.put(FEED, of::feed);
    rows.put("30-byte entries", () -> of.sorted(shapes.tiny(), "at"));
    rows.put("100 KB entries, as many bytes", () -> of.file(shapes.huge(), shapes.hugeCount()));
    rows.put(
        "a sort field 9 deep", () -> of.sorted(shapes.nested(), "updated_at" + ".a".repeat(8)));
    rows.put("RFC 1123 times", () -> of.file(shapes.rfc1123()));
    rows.put("sorted by number", () -> of.sorted(bench.feed(shapes.count()), "score"));
    rows.put(
        "sorted by text",
        () -> of.sorted(bench.feed(shapes.count()), "title", "--sort-as", "text"));
    rows.put("all times equal", () -> of.file(shapes.stepping(0)));
    rows.put("already sorted", () -> of.file(shapes.stepping(-1)));
    rows.put("reversed", () -> of.file(shapes.stepping(1)));
    rows.put("half the keys repeated", () -> of.file(shapes.halfRepeated()));
    rows.put("files of 100 entries", () -> of.feedIn(shapes.smallFiles()));
    rows.put("one gzip file", () -> of.feedIn(shapes.gzip()));
    rows.put("one JSON array", () -> of.feedIn(shapes.array()));
    for (String options :
        new String[] {
          "--page-size 1", "--page-size 1000", "--limit 100", "--fields title,score",
          "--group-by author", "--group-by tags", "--group-by id", "--index"
        }) {
      rows.put(options, () -> of.feed((Object[]) options.split(" ", 2)));
    }
    rows.put("a Redis bucket", () -> of.bucket(store));
    return rows;
  }

  private static void measure(Bench bench, String title, Map<String, Work> rows) throws Exception {
    var contenders = new LinkedHashMap<String, Callable<Usage>>();
    rows.forEach((name, work) -> contenders.put(name, () -> bench.fromEmpty(work.build())));
    var results = bench.inTurn(contenders);
    Work feed = rows.get(FEED);
    double feedWall = Usage.median(results.get(FEED)).wall();
    var table =
        new Table(title, "Wall s", "User s", "Peak MB", "Per entry, × feed", "Per byte, × feed");
    rows.forEach(
        (name, work) -> {
          Usage usage = Usage.median(results.get(name));
          double ratio = usage.wall() / feedWall;
          table.row(
              name,
              usage.wall(),
              usage.user(),
              Math.round(usage.peakMegabytes()),
              ratio * feed.entries() / work.entries(),
              ratio * feed.bytes() / work.bytes());
        });
  }

  private record Builds(Bench bench, long count) {
    Work feed(Object... options) throws Exception {
      return feedIn(bench.feed(count), options);
    }

    /** The feed's entries, kept in some other way. */
    Work feedIn(Object source, Object... options) throws Exception {
      return new Work(bench.buildFeed(source, options), count, Files.size(bench.feed(count)));
    }

    Work bucket(RedisServer store) throws Exception {
      Program load = bench.prepage("load", bench.feed(count), "--key", "id");
      load.with("--into", store.uri(), "--bucket", "post:").run();
      return feedIn(store.uri(), "--bucket", "post:");
    }

    Work file(Path file) throws Exception {
      return file(file, count);
    }

    Work file(Path file, long entries) throws Exception {
      return new Work(bench.buildFeed(file), entries, Files.size(file));
    }

    Work sorted(Path file, String field, Object... options) throws Exception {
      Program build = bench.prepage("build", file, "--name", "feed", "--key", "id");
      return new Work(build.with("--sort", field).with(options), count, Files.size(file));
    }
  }
}
