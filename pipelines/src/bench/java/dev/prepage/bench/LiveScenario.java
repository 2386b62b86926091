package dev.prepage.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.prepage.bench.FeedChanges.FeedEdit;
import dev.prepage.reader.AsyncListingReader;
import dev.prepage.reader.ListingReader;
import dev.prepage.reader.ListingWriter;
import dev.prepage.reader.PageReader;
import dev.prepage.store.redis.Eventually;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisFuture;
import io.lettuce.core.api.async.RedisAsyncCommands;
import io.lettuce.core.codec.ByteArrayCodec;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.LongSupplier;
import java.util.stream.Stream;

/**
 * Changes to a live listing of a million posts, beside a sorted set with a string for each post.
 */
final class LiveScenario implements Scenario {
  private static final String STREAM = "changes";
  private static final Duration READING = Duration.ofSeconds(2);
  private static final int WRITERS = 16;
  private static final int CHANGES_A_SECOND = 1000;

  @Override
  public void run(Bench bench) throws Exception {
    Path feed = bench.feed(bench.size(1_000_000));
    var changes = new FeedChanges(feed, bench.size(200_000));
    bench.fromEmpty(build(bench, "feed", feed));
    String uri = bench.redis().uri();
    try (RedisClient client = RedisClient.create(uri);
        PageReader reader = PageReader.open(uri)) {
      RedisAsyncCommands<byte[], byte[]> lettuce = client.connect(ByteArrayCodec.INSTANCE).async();
      var memory = new RedisGauge(bench.redis().sync());
      double atRest = memory.megabytes();
      try (var follower = new RunningFollower(bench, changes, lettuce)) {
        double withChanges = memory.megabytes();
        if (bench.wants("XADD")) {
          follower.untilServed();
        }
        if (bench.wants("Reads")) {
          reads(bench, feed, reader);
        }
        if (bench.wants("One put")) {
          double before = memory.megabytes();
          var sortedSet = new SortedFeed(lettuce).copy(reader.listing("feed"));
          var table = new Table("Redis memory", "MB");
          table.row("Sorted set and strings", memory.megabytes() - before);
          table.row("Live listing, as built", atRest);
          table.row("Live listing, with those changes", withChanges);
          untilSeen(bench, changes, reader.writer("feed"), sortedSet);
        }
      }
      if (bench.wants("During")) {
        duringBuildAndRollback(bench, feed, changes, reader.writer("feed"));
      }
    }
  }

  static Program build(Bench bench, String name, Path feed) throws Exception {
    return bench
        .prepage("build", feed, "--name", name, "--key", "id", "--sort", "updated_at")
        .with("--live", "--rewind", "1h");
  }

  /** Puts a post at the front, and reads the first page through another connection. */
  static Delays.Operation putAndRead(
      FeedChanges changes, ListingWriter writer, ListingReader reader) {
    return () -> {
      FeedEdit edit = changes.toFront();
      writer.put(edit.json());
      if (!reader.page(1).entries().get(0).key().equals(List.of(edit.id()))) {
        throw new AssertionError("the put of " + edit.id() + " does not show");
      }
    };
  }

  /** Takes turns, so that a slow spell falls on all. The first third warms the JIT compiler. */
  static void compare(Bench bench, String title, Map<String, Delays.Operation> operations)
      throws Exception {
    var results = new LinkedHashMap<String, Delays>();
    long count = bench.size(2000) + 100;
    for (long n = -count / 2; n < count; n++) {
      for (var each : operations.entrySet()) {
        (n < 0 ? new Delays() : results.computeIfAbsent(each.getKey(), name -> new Delays()))
            .time(each.getValue());
      }
    }
    Table table = Delays.table(title);
    results.forEach((name, delays) -> delays.addTo(table, name));
  }

  private static void untilSeen(
      Bench bench, FeedChanges changes, ListingWriter writer, SortedFeed sortedSet)
      throws Exception {
    try (PageReader checking =
        PageReader.builder().noticeWithin(Duration.ZERO).open(bench.redis().uri())) {
      var operations = new LinkedHashMap<String, Delays.Operation>();
      operations.put(
          "SET and ZADD",
          () -> {
            FeedEdit edit = changes.toFront();
            sortedSet.put(edit.id(), edit.json(), edit.time()).get();
            sortedSet.read(0, 20).toCompletableFuture().get();
          });
      operations.put("put", putAndRead(changes, writer, checking.listing("feed")));
      compare(bench, "One put, until a reader sees it", operations);
    }
  }

  private static void reads(Bench bench, Path feed, PageReader reader) throws Exception {
    build(bench, "calm", feed).run();
    bench.prepage("page", "calm").run();
    var rates = new LinkedHashMap<String, Callable<Double>>();
    var firstReads = new LinkedHashMap<String, Callable<Usage>>();
    for (String name : List.of("calm", "feed")) {
      String row = name.equals("calm") ? "No changes" : "With those changes";
      AsyncListingReader listing = reader.listing(name).async();
      LongSupplier pages = ReadRate.anyOf(reader.listing(name).meta().totalPages());
      rates.put(row, () -> ReadRate.of(pages, listing::page, READING));
      rates.get(row).call();
      firstReads.put(row, bench.prepage("page", name)::run);
    }
    var table = new Table("Reads of random pages", "Pages a second");
    bench.inTurn(rates).forEach((row, runs) -> table.row(row, Math.round(Bench.median(runs))));
    Table.ofUsage("Reads by a new process", bench.inTurn(firstReads));
    bench.prepage("drop", "calm").run();
  }

  private static void duringBuildAndRollback(
      Bench bench, Path feed, FeedChanges changes, ListingWriter writer) throws Exception {
    var table = new Table("During 1,000 changes a second", "Took s", "Changes a second");
    var waits = new LinkedHashMap<String, Delays>();
    for (String name : List.of("build", "rollback")) {
      Program program =
          name.equals("build")
              ? build(bench, "feed", feed).with("--page-size", 25)
              : bench.prepage("rollback", "feed");
      var delays = new Delays();
      var ended = new AtomicBoolean();
      ExecutorService threads = Executors.newFixedThreadPool(WRITERS);
      try {
        List<Future<Long>> writers =
            Stream.generate(
                    () -> threads.submit(() -> keepChanging(changes, writer, delays, ended)))
                .limit(WRITERS)
                .toList();
        double took = program.run().wall();
        ended.set(true);
        long made = 0;
        for (Future<Long> each : writers) {
          made += each.get();
        }
        table.row(name, took, Math.round(made / took));
        waits.put("A change during the " + name, delays);
      } finally {
        threads.shutdownNow();
      }
    }
    Table delays = Delays.table("Waits");
    waits.forEach((name, each) -> each.addTo(delays, name));
  }

  private static long keepChanging(
      FeedChanges changes, ListingWriter writer, Delays delays, AtomicBoolean ended)
      throws Exception {
    long start = System.nanoTime();
    long made = 0;
    for (; !ended.get(); made++) {
      long due = start + made * TimeUnit.SECONDS.toNanos(WRITERS) / CHANGES_A_SECOND;
      TimeUnit.NANOSECONDS.sleep(due - System.nanoTime());
      FeedEdit edit = changes.any();
      delays.time(
          () -> {
            if (edit.json().isEmpty()) {
              writer.remove(edit.id());
            } else {
              writer.put(edit.json());
            }
          });
    }
    return made;
  }

  /** A running {@code follow} that has worked off a backlog. */
  private static final class RunningFollower implements AutoCloseable {
    private final Bench bench;
    private final FeedChanges changes;
    private final RedisAsyncCommands<byte[], byte[]> lettuce;
    private final Process process;

    RunningFollower(Bench bench, FeedChanges changes, RedisAsyncCommands<byte[], byte[]> lettuce)
        throws Exception {
      this.bench = bench;
      this.changes = changes;
      this.lettuce = lettuce;
      long count = bench.size(100_000);
      String last = "";
      for (long n = 1; n <= count; n++) {
        RedisFuture<String> added = add(changes.any());
        last = n % 1000 == 0 || n == count ? added.get() : last;
      }
      long start = System.nanoTime();
      process = bench.prepage("follow", "feed", "--stream", STREAM).builder().start();
      String position = last + " " + count;
      Eventually.holds(
          "the follower has caught up",
          () ->
              position.equals(
                  bench.redis().sync().hget("prepage:{feed}:live", "follow:" + STREAM)));
      new Table("follow, from its start", "Changes", "Changes a second")
          .row("A backlog", count, Math.round(count * 1e9 / (System.nanoTime() - start)));
      bench.redis().sync().xtrim(STREAM, 0);
    }

    void untilServed() throws Exception {
      var delays = new Delays();
      try (LoadedServer server = LoadedServer.start(bench)) {
        HttpClient client = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
        HttpRequest first =
            HttpRequest.newBuilder(URI.create(server.uri()).resolve("/listings/feed/pages/1"))
                .build();
        for (int n = -20; n < 100; n++) {
          FeedEdit edit = changes.toFront();
          (n < 0 ? new Delays() : delays)
              .time(
                  () -> {
                    add(edit).get();
                    while (!client
                        .send(first, HttpResponse.BodyHandlers.ofString())
                        .body()
                        .contains(edit.id())) {
                      TimeUnit.MILLISECONDS.sleep(1);
                    }
                  });
        }
      }
      delays.addTo(Delays.table("XADD, until serve shows it"), "Default settings");
    }

    @Override
    public void close() {
      process.destroy();
    }

    private RedisFuture<String> add(FeedEdit edit) {
      boolean removal = edit.json().isEmpty();
      return lettuce.xadd(
          STREAM.getBytes(UTF_8),
          Map.of(
              (removal ? "remove" : "put").getBytes(UTF_8),
              (removal ? edit.id() : edit.json()).getBytes(UTF_8)));
    }
  }
}
