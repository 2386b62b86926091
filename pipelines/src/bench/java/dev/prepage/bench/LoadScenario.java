package dev.prepage.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.UUID;
import java.util.concurrent.Callable;

/** Loading under random keys, against piping ready-made SET commands of the same size. */
final class LoadScenario implements Scenario {
  @Override
  public void run(Bench bench) throws Exception {
    long count = bench.size(1_000_000);
    Path feed = bench.feed(count);
    Path commands = bench.text("feed-" + count + ".resp", out -> writeSets(feed, out));
    Program pipe =
        Program.of(
            "sh", "-c", "redis-cli -p \"$0\" --pipe < \"$1\"", bench.redis().port(), commands);
    bench.fromEmpty(load(bench, bench.feed(100)));

    var contenders = new LinkedHashMap<String, Callable<Usage>>();
    contenders.put("redis-cli --pipe", () -> storing(count, bench, pipe));
    contenders.put("load, random keys", () -> storing(count, bench, load(bench, feed)));
    contenders.put(
        "load --key id", () -> storing(count, bench, load(bench, feed).with("--key", "id")));
    Table.ofUsage(Table.text(count) + " entries", bench.inTurn(contenders));
  }

  static Program load(Bench bench, Path file) throws Exception {
    return bench.prepage("load", file, "--into", bench.redis().uri(), "--bucket", "post:");
  }

  private static Usage storing(long count, Bench bench, Program program) throws Exception {
    Usage usage = bench.fromEmpty(program);
    if (bench.redis().sync().dbsize() != count) {
      throw new IllegalStateException(program.command() + " did not store " + count + " keys");
    }
    return usage;
  }

  private static void writeSets(Path feed, Writer out) throws IOException {
    try (BufferedReader lines = Files.newBufferedReader(feed)) {
      for (String line; (line = lines.readLine()) != null; ) {
        String key = "post:" + UUID.randomUUID().toString().replace("-", "");
        out.write("*3\r\n" + bulk("SET") + bulk(key) + bulk(line));
      }
    }
  }

  private static String bulk(String text) {
    return "$" + text.getBytes(UTF_8).length + "\r\n" + text + "\r\n";
  }
}
