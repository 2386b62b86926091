package dev.prepage.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.prepage.model.page.GenerationMeta;
import dev.prepage.reader.AsyncListingReader;
import dev.prepage.reader.PageReader;
import io.lettuce.core.RedisClient;
import io.lettuce.core.api.async.RedisAsyncCommands;
import io.lettuce.core.codec.ByteArrayCodec;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.LongFunction;
import java.util.function.LongSupplier;

/** The Java reader against a bare GET, and against a sorted set of keys with MGET. */
final class ReaderScenario implements Scenario {
  private static final Duration RUN = Duration.ofSeconds(2);
  private static final int HOT_PAGES = 100;

  private record Read(String name, LongSupplier pages, LongFunction<CompletionStage<?>> read) {}

  @Override
  public void run(Bench bench) throws Exception {
    bench.fromEmpty(bench.buildFeed(bench.feed(bench.size(1_000_000))));
    String uri = bench.redis().uri();
    try (RedisClient client = RedisClient.create(uri);
        PageReader plain = PageReader.open(uri);
        PageReader caching = PageReader.builder().localCache(64 << 20).open(uri)) {
      var connection = client.connect(ByteArrayCodec.INSTANCE);
      RedisAsyncCommands<byte[], byte[]> lettuce = connection.async();
      GenerationMeta meta = plain.listing("feed").meta();
      SortedFeed set = new SortedFeed(lettuce).copy(plain.listing("feed"));

      String pageKey = "prepage:feed:" + meta.generation() + ":";
      LongFunction<CompletionStage<?>> get = page -> lettuce.get((pageKey + page).getBytes(UTF_8));
      LongFunction<CompletionStage<?>> sortedSet =
          page -> set.read((page - 1) * meta.pageSize(), meta.pageSize());
      AsyncListingReader reader = plain.listing("feed").async();
      AsyncListingReader guest = PageReader.builder().over(connection).listing("feed").async();
      AsyncListingReader cached = caching.listing("feed").async();

      LongSupplier any = ReadRate.anyOf(meta.totalPages());
      LongSupplier hot = ReadRate.anyOf(Math.min(HOT_PAGES, meta.totalPages()));
      LongSupplier mostlyHot =
          () -> (ThreadLocalRandom.current().nextInt(10) == 0 ? any : hot).getAsLong();
      compare(
          bench,
          "Random pages",
          new Read("Sorted set and MGET", any, sortedSet),
          new Read("Bare GET", any, get),
          new Read("Reader, on the same connection", any, guest::page),
          new Read("Reader, on its own connection", any, reader::page));
      compare(
          bench,
          "One page",
          new Read("Reader, the first", () -> 1, reader::page),
          new Read("Reader, the last", meta::totalPages, reader::page));
      compare(
          bench,
          "9 in 10 on the first 100 pages",
          new Read("Sorted set and MGET", mostlyHot, sortedSet),
          new Read("Reader, 64 MB local cache", mostlyHot, cached::page));
    }
  }

  private static void compare(Bench bench, String title, Read... reads) throws Exception {
    if (!bench.wants(title)) {
      return;
    }
    var contenders = new LinkedHashMap<String, Callable<Double>>();
    for (Read read : reads) {
      Callable<Double> run = () -> ReadRate.of(read.pages(), read.read(), RUN);
      run.call(); // Warms the JIT compiler and the cache.
      contenders.put(read.name(), run);
    }
    var rates = bench.inTurn(contenders);
    double first = Bench.median(rates.get(reads[0].name()));
    var table = new Table(title, "Pages a second", "Against first");
    rates.forEach(
        (name, runs) ->
            table.row(name, Math.round(Bench.median(runs)), Bench.median(runs) / first));
  }
}
