package dev.prepage.bench;

import dev.prepage.reader.AsyncListingReader;
import dev.prepage.reader.Entry;
import dev.prepage.reader.ListingReader;
import dev.prepage.reader.PageReader;
import dev.prepage.reader.Slice;
import dev.prepage.store.redis.Redis;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletionStage;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.LongFunction;

/** Every read but a page, in both layouts, from Java and over HTTP, and a sorted set's slices. */
final class SlicesScenario implements Scenario {
  private static final int RUN_SECONDS = 1;
  private static final int COUNT = 20;
  private static final int PLACES = 20_000;
  private static final String SORTED_SET = "Java: Slice by offset, sorted set";
  private static final List<String> LAYOUTS = List.of("plain", "compact");

  /** The entry before a random offset, and the cursor that goes on from it. */
  private record Spot(long offset, String cursor, String key, String time, String author) {}

  private record Post(String author) {}

  /** One kind of read, of the whole feed or of the listing that groups it by author. */
  private record Kind(
      String name,
      boolean grouped,
      BiFunction<AsyncListingReader, Spot, CompletionStage<?>> java,
      Function<Spot, String> path) {}

  private static final List<Kind> KINDS =
      List.of(
          new Kind(
              "Slice by offset",
              false,
              (feed, at) -> feed.slice(at.offset(), COUNT).thenApply(Slice::entries),
              at -> "entries?offset=" + at.offset()),
          new Kind(
              "Slice by cursor",
              false,
              (feed, at) -> feed.slice(at.cursor(), COUNT).thenApply(Slice::next),
              at -> "entries?cursor=" + at.cursor()),
          new Kind(
              "Page in reverse",
              false,
              (feed, at) -> feed.reversed().page(at.offset() / COUNT + 1),
              at -> "pages/" + (at.offset() / COUNT + 1) + "?reverse=true"),
          new Kind(
              "Page at a time",
              false,
              (feed, at) -> feed.pageAt(at.time()),
              at -> "pages?at=" + at.time()),
          new Kind(
              "Locate a key",
              false,
              (feed, at) -> feed.locate(at.key()),
              at -> "locate?key=" + at.key()),
          new Kind(
              "First page of a group",
              true,
              (authors, at) -> authors.group(at.author()).page(1),
              at -> "pages/1?group=" + at.author()),
          new Kind(
              "Groups by their beginning",
              true,
              (authors, at) -> authors.groups(1, at.author()),
              at -> "groups?startsWith=" + at.author()));

  @Override
  public void run(Bench bench) throws Exception {
    build(bench);
    try (PageReader reader = PageReader.open(bench.redis().uri());
        Redis redis = Redis.connect(bench.redis().address());
        LoadedServer server = LoadedServer.start(bench)) {
      Map<String, List<Spot>> spots = new LinkedHashMap<>();
      LAYOUTS.forEach(layout -> spots.put(layout, spots(reader.listing(layout))));
      var contenders = new LinkedHashMap<String, Callable<Double>>();
      if (bench.wants(SORTED_SET)) {
        SortedFeed set = new SortedFeed(redis.commands()).copy(reader.listing("plain"));
        contenders.put(SORTED_SET, rate(spots.get("plain"), at -> set.read(at.offset(), COUNT)));
      }
      for (Kind kind : KINDS) {
        for (String layout : LAYOUTS) {
          String name = kind.grouped() ? layout + "-by-author" : layout;
          AsyncListingReader listing = reader.listing(name).async();
          List<Spot> places = spots.get(layout);
          List<String> paths =
              places.stream().map(at -> "/listings/" + name + "/" + kind.path().apply(at)).toList();
          String row = kind.name() + ", " + layout;
          contenders.put("Java: " + row, rate(places, at -> kind.java().apply(listing, at)));
          contenders.put("HTTP: " + row, () -> server.load(paths, RUN_SECONDS).perSecond());
        }
      }
      contenders.keySet().removeIf(row -> !bench.wants(row));
      for (Callable<Double> warmUp : contenders.values()) {
        warmUp.call();
        warmUp.call();
      }
      var table = new Table("64 in flight", "Reads a second");
      bench
          .inTurn(contenders)
          .forEach((row, runs) -> table.row(row, Math.round(Bench.median(runs))));
    }
  }

  private static void build(Bench bench) throws Exception {
    String job =
        """
        source: %s
        key: id
        sort: updated_at
        listings:
          - {name: plain, index: true}
          - {name: compact, index: true, compact: true}
          - {name: plain-by-author, group-by: author}
          - {name: compact-by-author, group-by: author, compact: true}
        """
            .formatted(bench.feed(bench.size(1_000_000)));
    Path file = Files.writeString(bench.scratch().resolve("job.yaml"), job);
    bench.fromEmpty(bench.prepage("build", "--job", file));
  }

  private static List<Spot> spots(ListingReader feed) {
    AsyncListingReader async = feed.async();
    var asked =
        new Random(1)
            .longs(PLACES, 0, feed.meta().totalEntries() - 1)
            .mapToObj(offset -> async.slice(offset, 1).thenApply(SlicesScenario::spotAfter))
            .toList();
    return asked.stream().map(spot -> spot.join()).toList();
  }

  private static Spot spotAfter(Slice slice) {
    Entry entry = slice.entries().get(0);
    return new Spot(
        slice.offset() + 1,
        slice.next().orElseThrow(),
        entry.key().get(0),
        entry.sort().orElseThrow(),
        entry.value(Post.class).author());
  }

  private static Callable<Double> rate(List<Spot> spots, Function<Spot, CompletionStage<?>> read) {
    LongFunction<CompletionStage<?>> byNumber = number -> read.apply(spots.get((int) number - 1));
    return () ->
        ReadRate.of(ReadRate.anyOf(spots.size()), byNumber, Duration.ofSeconds(RUN_SECONDS));
  }
}
