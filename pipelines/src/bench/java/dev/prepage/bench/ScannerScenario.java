package dev.prepage.bench;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.prepage.model.json.FieldPath;
import dev.prepage.model.json.JsonScanner;
import dev.prepage.model.json.WantedField;
import java.io.IOException;
import java.nio.file.Files;
import java.util.LinkedHashMap;
import java.util.concurrent.Callable;

/**
 * Our JSON scanner against Jackson's streaming parser, on one warm thread. Each checks the feed,
 * which is in memory, and finds every entry's id and time. Jackson is spared the rest of the
 * scanner's work: it does not take whitespace out, nor check UTF-8 as strictly.
 */
final class ScannerScenario implements Scenario {
  @Override
  public void run(Bench bench) throws Exception {
    long count = bench.size(1_000_000);
    byte[] feed = Files.readAllBytes(bench.feed(count));
    long found = withJackson(feed);
    if (withScanner(feed) != found) {
      throw new AssertionError("the two found different fields");
    }
    var contenders = new LinkedHashMap<String, Callable<Double>>();
    contenders.put("JsonScanner", () -> seconds(() -> withScanner(feed), found));
    contenders.put("Jackson's JsonParser", () -> seconds(() -> withJackson(feed), found));
    var table = new Table(Table.text(count) + " entries", "Seconds", "MB a second");
    bench
        .inTurn(contenders)
        .forEach(
            (name, runs) -> {
              double seconds = Bench.median(runs);
              table.row(name, seconds, Math.round(feed.length / 1e6 / seconds));
            });
  }

  private static double seconds(Callable<Long> scan, long expected) throws Exception {
    long start = System.nanoTime();
    if (scan.call() != expected) {
      throw new AssertionError("a scan found other fields than the first");
    }
    return (System.nanoTime() - start) / 1e9;
  }

  /** Returns the length of all the values found. */
  private static long withScanner(byte[] feed) {
    var scanner = new JsonScanner();
    WantedField[] fields = {
      scanner.want(FieldPath.parse("id")), scanner.want(FieldPath.parse("updated_at"))
    };
    long found = 0;
    for (int at = 0; at < feed.length; ) {
      at = scanner.scanLine(feed, at, feed.length);
      for (WantedField field : fields) {
        found += scanner.end(field) - scanner.start(field) - "\"\"".length();
      }
    }
    return found;
  }

  private static long withJackson(byte[] feed) throws IOException {
    long found = 0;
    try (JsonParser json = new JsonFactory().createParser(feed)) {
      while (json.nextToken() == JsonToken.START_OBJECT) {
        for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
          json.nextToken();
          if (name.equals("id") || name.equals("updated_at")) {
            found += json.getTextLength();
          } else {
            json.skipChildren();
          }
        }
      }
    }
    return found;
  }
}
