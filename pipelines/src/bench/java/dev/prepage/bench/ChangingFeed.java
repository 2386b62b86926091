package dev.prepage.bench;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.StandardOpenOption.APPEND;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.SplittableRandom;

/** A copy of the feed, in which posts are edited and added between builds. */
final class ChangingFeed {
  private static final int LONGEST_LINE = 1024;
  private static final String LINE_END = "\"}\n";

  private final Path file;
  private final SplittableRandom random = new SplittableRandom(2);
  private Instant clock = Instant.parse("2027-01-01T00:00:00.001Z");

  ChangingFeed(Bench bench, long count) throws IOException {
    file =
        Files.copy(
            bench.feed(count),
            Files.createTempDirectory(bench.scratch(), "feed").resolve("feed.jsonl"));
  }

  Path file() {
    return file;
  }

  /** Gives random posts a new time, which moves them to the front. */
  void edit(int posts) throws IOException {
    byte[] window = new byte[2 * LONGEST_LINE];
    try (var feed = new RandomAccessFile(file.toFile(), "rw")) {
      for (int i = 0; i < posts; i++) {
        long start = random.nextLong(feed.length() - window.length);
        feed.seek(start);
        feed.readFully(window);
        String time = nextTime();
        feed.seek(
            start + new String(window, ISO_8859_1).indexOf(LINE_END, LONGEST_LINE) - time.length());
        feed.writeBytes(time);
      }
    }
  }

  void addPost() throws IOException {
    Files.writeString(
        file,
        "{\"id\":\"%x\",\"author\":\"u1\",\"title\":\"new\",\"score\":1,\"tags\":[\"ring\"],\"body\":\"%s\",\"updated_at\":\"%s\"}\n"
            .formatted(random.nextLong(), Feed.words(random, 5, 40), nextTime()),
        APPEND);
  }

  private String nextTime() {
    clock = clock.plusSeconds(1);
    return clock.toString();
  }
}
