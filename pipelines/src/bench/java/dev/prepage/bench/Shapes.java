package dev.prepage.bench;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.function.BiFunction;
import java.util.zip.GZIPOutputStream;

/** Inputs made from the feed that differ from it in one way each. */
record Shapes(Bench bench, long count) {
  private static final String ID_FIELD = "{\"id\":\"";
  private static final String TIME_FIELD = "\"updated_at\":";
  private static final int ID_END = ID_FIELD.length() + 16;
  private static final Instant START = Instant.parse("2024-01-01T00:00:00Z");

  /** Each of the feed's lines, with its number from 0, made into another. */
  private Path rewritten(String name, long lines, BiFunction<String, Long, String> rewrite)
      throws IOException {
    return bench.text(
        name + "-" + count + ".json",
        out -> {
          try (BufferedReader feed = Files.newBufferedReader(bench.feed(count))) {
            for (long number = 0; number < lines; number++) {
              out.append(rewrite.apply(feed.readLine(), number)).append('\n');
            }
          }
        });
  }

  /** The feed with other JSON in place of each time. */
  private Path retimed(String name, BiFunction<Instant, Long, String> time) throws IOException {
    return rewritten(
        name,
        count,
        (line, number) -> {
          int at = line.lastIndexOf(TIME_FIELD) + TIME_FIELD.length();
          Instant was = Instant.parse(line.substring(at + 1, line.length() - 2));
          return line.substring(0, at) + time.apply(was, number) + "}";
        });
  }

  private static String quoted(Object text) {
    return "\"" + text + "\"";
  }

  Path tiny() throws IOException {
    return rewritten(
        "tiny",
        count,
        (line, number) -> "{\"id\":" + number + ",\"at\":" + (line.hashCode() >>> 1) + "}");
  }

  /** How many entries of 100 KB weigh as much as the feed. */
  long hugeCount() {
    return Math.max(1, count / 320);
  }

  Path huge() throws IOException {
    String padding = "{\"text\":" + quoted("ring vnode bucket 東京 ".repeat(4000)) + ",";
    return rewritten("huge", hugeCount(), (line, number) -> padding + line.substring(1));
  }

  Path nested() throws IOException {
    return retimed("nested", (time, number) -> "{\"a\":".repeat(8) + quoted(time) + "}".repeat(8));
  }

  Path rfc1123() throws IOException {
    DateTimeFormatter format = DateTimeFormatter.RFC_1123_DATE_TIME.withZone(ZoneOffset.UTC);
    return retimed("rfc1123", (time, number) -> quoted(format.format(time)));
  }

  /** Times that move by this many seconds from each line to the next. */
  Path stepping(int seconds) throws IOException {
    return retimed("step" + seconds, (time, number) -> quoted(START.plusSeconds(number * seconds)));
  }

  Path halfRepeated() throws IOException {
    return rewritten(
        "repeated",
        count,
        (line, number) -> ID_FIELD + number % Math.max(1, count / 2) + line.substring(ID_END));
  }

  Path array() throws IOException {
    return rewritten(
        "array",
        count,
        (line, number) -> (number == 0 ? "[" : ",") + line + (number == count - 1 ? "]" : ""));
  }

  Path gzip() throws IOException {
    return bench.input(
        "feed-" + count + ".jsonl.gz",
        path -> {
          try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(path), 1 << 16)) {
            Files.copy(bench.feed(count), out);
          }
        });
  }

  /** Files of 100 entries each. */
  Path smallFiles() throws IOException {
    return bench.input(
        "files-" + count,
        folder -> {
          Files.createDirectory(folder);
          try (BufferedReader feed = Files.newBufferedReader(bench.feed(count))) {
            for (long first = 0; first < count; first += 100) {
              Files.write(folder.resolve(first + ".jsonl"), feed.lines().limit(100).toList());
            }
          }
        });
  }
}
