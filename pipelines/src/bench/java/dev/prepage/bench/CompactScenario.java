package dev.prepage.bench;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.prepage.reader.AsyncListingReader;
import dev.prepage.reader.PageReader;
import io.lettuce.core.RedisClient;
import io.lettuce.core.codec.ByteArrayCodec;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.LongFunction;
import java.util.function.LongSupplier;

/**
 * Compact listings against plain ones and sorted sets. With OTHER_DATA set to the arguments of a
 * build, such as {@code flights.csv --sort date}, it also measures the memory for that.
 */
final class CompactScenario implements Scenario {
  private static final int EDITS = 1_000;
  private static final int REBUILDS = 5;
  private static final int HOT_PAGES = 100;
  private static final Duration READING = Duration.ofSeconds(2);
  private static final String JOB =
      """
      source: SOURCE
      key: id
      sort: updated_at
      compact: true
      listings:
        - name: feed
        - name: best
          sort: score
        - name: authors
          group-by: author
        - name: tags
          group-by: tags
      """;

  private record Reading(double perSecond, double redisMicros) {}

  private Bench bench;
  private RedisGauge gauge;
  private long count;

  @Override
  public void run(Bench bench) throws Exception {
    this.bench = bench;
    gauge = new RedisGauge(bench.redis().sync());
    count = bench.size(1_000_000);
    bench.fromEmpty(bench.buildFeed(bench.feed(100), "--compact"));
    bench.warmLauncher();
    if (bench.wants("Memory over rebuilds")) {
      rebuilds();
    }
    if (bench.wants("Memory of a job")) {
      job();
    }
    if (bench.wants("Memory of groups")) {
      layouts(
          "A group for each entry", bench.buildFeed(bench.feed(count), "--group-by", "id"), false);
    }
    String other = System.getenv("OTHER_DATA");
    if (other != null && bench.wants("Memory of other data")) {
      layouts(
          other, bench.prepage("build", "--name", "feed").with((Object[]) other.split(" ")), true);
    }
    if (bench.wants("Build time")) {
      buildTimes(count);
    }
    if (bench.wants("Reads")) {
      reads();
    }
    if (bench.wants("Ten times the entries")) {
      buildTimes(10 * count);
    }
  }

  private void rebuilds() throws Exception {
    var feed = new ChangingFeed(bench, count);
    Program plain = bench.buildFeed(feed.file());
    Program compact = plain.with("--compact");
    var table =
        new Table("Rebuilds that each edit " + EDITS, "First MB", "Peak MB", "Sent MB a rebuild");
    series(table, "Plain", plain, feed, 2);
    series(table, "Compact", compact, feed, REBUILDS);

    feed.addPost();
    String generation =
        new ObjectMapper().readTree(compact.with("--json").run().out()).get("generation").asText();
    long anew =
        gauge.redis().keys("prepage:feed:" + generation + ":*").stream()
            .mapToLong(gauge.redis()::memoryUsage)
            .sum();
    double set = SortedSets.megabytes(bench, "feed", post -> List.of("by-time"));
    table.row("Sorted set and strings", set, set, "");
    new Table("One new entry", "KB stored anew").row("Compact", anew / 1024.0);
  }

  /**
   * In place of waiting a minute between rebuilds, it removes the keys that would have expired.
   * Those that one rebuild retires stay all through the next, which is the worst case.
   */
  private void series(Table table, String layout, Program build, ChangingFeed feed, int rebuilds)
      throws Exception {
    bench.fromEmpty(build);
    double first = gauge.megabytes();
    double peak = first;
    double sent = 0;
    for (int rebuild = 0; rebuild < rebuilds; rebuild++) {
      feed.edit(EDITS);
      List<String> expiring = gauge.expiringKeys();
      expiring.forEach(key -> gauge.redis().expire(key, 3_600));
      RedisGauge.Cost cost = gauge.costOf(build::run);
      expiring.forEach(gauge.redis()::del);
      peak = Math.max(peak, cost.peak());
      sent = Math.max(sent, cost.received());
    }
    table.row(layout, first, peak, sent);
  }

  private void job() throws Exception {
    var feed = new ChangingFeed(bench, count);
    Path job = bench.scratch().resolve("job.yaml");
    Files.writeString(
        job, JOB.replace("SOURCE", "'" + feed.file().toString().replace("'", "''") + "'"));
    var table =
        new Table("By time, score, author and tag", "First MB", "Peak MB", "Sent MB a rebuild");
    series(table, "Compact", bench.prepage("build", "--job", job), feed, 3);
    double sets = SortedSets.megabytes(bench, "feed", CompactScenario::setsOfJob);
    table.row("Sorted sets and strings", sets, sets, "");
  }

  private static List<String> setsOfJob(JsonNode post) {
    var sets =
        new ArrayList<>(List.of("by-time", "by-score", "author:" + post.get("author").asText()));
    post.get("tags").forEach(tag -> sets.add("tag:" + tag.asText()));
    return sets;
  }

  private void layouts(String title, Program build, boolean sortedSetToo) throws Exception {
    var table = new Table(title, "Redis MB", "Sent MB", "Keys");
    for (String layout : List.of("Plain", "Compact")) {
      gauge.redis().flushall();
      double empty = gauge.megabytes();
      RedisGauge.Cost cost =
          gauge.costOf((layout.equals("Plain") ? build : build.with("--compact"))::run);
      table.row(layout, cost.after() - empty, cost.received(), gauge.redis().dbsize());
    }
    if (sortedSetToo) {
      table.row(
          "Sorted set and strings",
          SortedSets.megabytes(bench, "feed", any -> List.of("set")),
          "",
          "");
    }
  }

  private void buildTimes(long entries) throws Exception {
    var feed = new ChangingFeed(bench, entries);
    Program plain = bench.buildFeed(feed.file());
    Program compact = plain.with("--compact");
    var contenders = new LinkedHashMap<String, Callable<Usage>>();
    contenders.put("Plain", () -> bench.fromEmpty(plain));
    contenders.put("Compact, the first build", () -> bench.fromEmpty(compact));
    contenders.put(
        "Compact, a rebuild",
        () -> {
          feed.edit(EDITS);
          return compact.run();
        });
    Table.ofUsage(Table.text(entries) + " entries", bench.inTurn(contenders));
    Files.delete(feed.file());
  }

  private void reads() throws Exception {
    bench.fromEmpty(bench.buildFeed(bench.feed(count), "--compact"));
    String uri = bench.redis().uri();
    try (RedisClient client = RedisClient.create(uri);
        PageReader bare = PageReader.open(uri);
        PageReader caching = PageReader.builder().localCache(64 << 20).open(uri)) {
      SortedFeed set =
          new SortedFeed(client.connect(ByteArrayCodec.INSTANCE).async())
              .copy(bare.listing("feed"));
      long pages = bare.listing("feed").meta().totalPages();
      int size = bare.listing("feed").meta().pageSize();
      LongFunction<CompletionStage<?>> sorted = page -> set.read((page - 1) * size, size);
      LongSupplier any = ReadRate.anyOf(pages);
      LongSupplier hot = ReadRate.anyOf(Math.min(HOT_PAGES, pages));
      compareReads("Random pages, no cache", any, sorted, bare.listing("feed").async());
      compareReads(
          "9 in 10 on 100 pages, 64 MB cache",
          () -> (ThreadLocalRandom.current().nextInt(10) == 0 ? any : hot).getAsLong(),
          sorted,
          caching.listing("feed").async());
    }
  }

  private void compareReads(
      String title,
      LongSupplier pages,
      LongFunction<CompletionStage<?>> sorted,
      AsyncListingReader compact)
      throws Exception {
    var contenders = new LinkedHashMap<String, Callable<Reading>>();
    contenders.put("Sorted set and MGET", () -> read(pages, sorted));
    contenders.put("Compact", () -> read(pages, compact::page));
    for (Callable<Reading> warmUp : contenders.values()) {
      warmUp.call();
      warmUp.call();
    }
    var table = new Table(title, "Pages a second", "Redis µs a page");
    bench
        .inTurn(contenders)
        .forEach(
            (name, runs) ->
                table.row(
                    name,
                    Math.round(Bench.median(runs.stream().map(Reading::perSecond).toList())),
                    Bench.median(runs.stream().map(Reading::redisMicros).toList())));
  }

  private Reading read(LongSupplier pages, LongFunction<CompletionStage<?>> read) {
    double before = gauge.cpuSeconds();
    double rate = ReadRate.of(pages, read, READING);
    return new Reading(rate, (gauge.cpuSeconds() - before) * 1e6 / (rate * READING.toSeconds()));
  }
}
