package dev.prepage.bench;

import dev.prepage.bench.LoadedServer.Rate;
import dev.prepage.reader.AsyncListingReader;
import dev.prepage.reader.PageReader;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.LongStream;

/** {@code serve} under wrk, with 64 connections, against the reader beneath it. */
final class ServeScenario implements Scenario {
  private static final int RUN_SECONDS = 4;
  private static final int WARM_UP_SECONDS = 20;

  @Override
  public void run(Bench bench) throws Exception {
    bench.fromEmpty(bench.buildFeed(bench.feed(bench.size(1_000_000))));
    try (PageReader reader = PageReader.open(bench.redis().uri());
        LoadedServer plain = LoadedServer.start(bench);
        LoadedServer caching = LoadedServer.start(bench, "--cache-mb", 64)) {
      long pages = reader.listing("feed").meta().totalPages();
      List<String> paths =
          LongStream.rangeClosed(1, pages)
              .mapToObj(page -> "/listings/feed/pages/" + page)
              .toList();
      AsyncListingReader feed = reader.listing("feed").async();
      Duration time = Duration.ofSeconds(RUN_SECONDS);
      Callable<Rate> direct =
          () -> new Rate(ReadRate.of(ReadRate.anyOf(pages), feed::page, time), 0);

      int warmUp = (int) bench.size(WARM_UP_SECONDS);
      direct.call();
      plain.load(paths, warmUp);
      caching.load(paths.subList(0, 1), warmUp);

      var contenders = new LinkedHashMap<String, Callable<Rate>>();
      contenders.put("Reader, random pages", direct);
      contenders.put("serve, random pages", () -> plain.load(paths, RUN_SECONDS));
      contenders.put(
          "serve --cache-mb 64, page 1", () -> caching.load(paths.subList(0, 1), RUN_SECONDS));
      var results = bench.inTurn(contenders);
      double first =
          Bench.median(results.values().iterator().next().stream().map(Rate::perSecond).toList());
      var table = new Table("64 in flight", "Pages a second", "Against first", "p99 ms");
      results.forEach(
          (name, runs) -> {
            double rate = Bench.median(runs.stream().map(Rate::perSecond).toList());
            double p99 = Bench.median(runs.stream().map(Rate::p99Millis).toList());
            table.row(name, Math.round(rate), rate / first, p99 == 0 ? "" : Table.text(p99));
          });
    }
  }
}
