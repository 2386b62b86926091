package dev.prepage.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.prepage.reader.AsyncListingReader;
import dev.prepage.reader.PageReader;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** {@code serve} under wrk, with 64 connections, against the reader beneath it. */
final class ServeScenario implements Scenario {
  private static final int RUN_SECONDS = 4;
  private static final int WARM_UP_SECONDS = 20;

  /** Formats the requests beforehand, since wrk shares the cores with the server. */
  private static final String SCRIPT =
      """
      local requests = {}
      function init(args)
        for page = 1, tonumber(args[1]) do
          requests[page] = wrk.format("GET", "/listings/feed/pages/" .. page)
        end
      end
      function request() return requests[math.random(#requests)] end
      function done(summary, latency)
        local e = summary.errors
        print(string.format("result %d %d %d %d", summary.requests, summary.duration,
          latency:percentile(99), e.connect + e.read + e.write + e.status + e.timeout))
      end
      """;

  /** The 99th percentile is 0 where it is not measured. */
  private record Rate(double perSecond, double p99Millis) {}

  private record Server(Process process, String uri) implements AutoCloseable {
    static Server start(Program serve) throws IOException {
      Process process = serve.with("--port", 0).builder().start();
      BufferedReader messages = process.errorReader(UTF_8);
      for (String line = messages.readLine(); line != null; line = messages.readLine()) {
        Matcher uri = Pattern.compile("http://\\S+").matcher(line);
        if (uri.find()) {
          return new Server(process, uri.group());
        }
      }
      throw new IOException("serve ended before it listened");
    }

    @Override
    public void close() {
      process.destroy();
    }
  }

  @Override
  public void run(Bench bench) throws Exception {
    bench.fromEmpty(bench.buildFeed(bench.feed(bench.size(1_000_000))));
    Path script = Files.writeString(bench.scratch().resolve("pages.lua"), SCRIPT);
    try (PageReader reader = PageReader.open(bench.redis().uri());
        Server plain = Server.start(bench.prepage("serve"));
        Server caching = Server.start(bench.prepage("serve", "--cache-mb", 64))) {
      long pages = reader.listing("feed").meta().totalPages();
      AsyncListingReader feed = reader.listing("feed").async();
      Duration time = Duration.ofSeconds(RUN_SECONDS);
      Callable<Rate> direct =
          () -> new Rate(ReadRate.of(ReadRate.anyOf(pages), feed::page, time), 0);

      int warmUp = (int) bench.size(WARM_UP_SECONDS);
      direct.call();
      wrk(script, plain, pages, warmUp);
      wrk(script, caching, 1, warmUp);

      var contenders = new LinkedHashMap<String, Callable<Rate>>();
      contenders.put("Reader, random pages", direct);
      contenders.put("serve, random pages", () -> wrk(script, plain, pages, RUN_SECONDS));
      contenders.put("serve --cache-mb 64, page 1", () -> wrk(script, caching, 1, RUN_SECONDS));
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

  private static Rate wrk(Path script, Server server, long pages, int seconds) throws Exception {
    String out =
        Program.of("wrk", "-t1", "-c64", "-d" + seconds + "s", "--timeout", "10s", "-s", script)
            .with(server.uri(), "--", pages)
            .run()
            .out();
    Matcher result = Pattern.compile("result (\\d+) (\\d+) (\\d+) 0\\b").matcher(out);
    if (!result.find()) {
      throw new IOException("requests failed:\n" + out);
    }
    return new Rate(
        Double.parseDouble(result.group(1)) * 1e6 / Double.parseDouble(result.group(2)),
        Double.parseDouble(result.group(3)) / 1e3);
  }
}
