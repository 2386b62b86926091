package dev.prepage.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A running {@code serve}, and wrk to load it through 64 connections. */
record LoadedServer(Process process, String uri, Path scratch) implements AutoCloseable {
  /** Formats the requests beforehand, since wrk shares the cores with the server. */
  private static final String SCRIPT =
      """
      local requests = {}
      function init(args)
        for path in io.lines(args[1]) do
          requests[#requests + 1] = wrk.format("GET", path)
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
  record Rate(double perSecond, double p99Millis) {}

  static LoadedServer start(Bench bench, Object... options) throws Exception {
    Process process = bench.prepage("serve", "--port", 0).with(options).builder().start();
    BufferedReader messages = process.errorReader(UTF_8);
    for (String line = messages.readLine(); line != null; line = messages.readLine()) {
      Matcher uri = Pattern.compile("http://\\S+").matcher(line);
      if (uri.find()) {
        return new LoadedServer(process, uri.group(), bench.scratch());
      }
    }
    throw new IOException("serve ended before it listened");
  }

  /** Asks for these paths at random. Every request must succeed. */
  Rate load(List<String> paths, int seconds) throws Exception {
    Path script = Files.writeString(scratch.resolve("requests.lua"), SCRIPT);
    String out =
        Program.of("wrk", "-t1", "-c64", "-d" + seconds + "s", "--timeout", "10s", "-s", script)
            .with(uri, "--", Files.write(scratch.resolve("paths"), paths))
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

  @Override
  public void close() {
    process.destroy();
  }
}
