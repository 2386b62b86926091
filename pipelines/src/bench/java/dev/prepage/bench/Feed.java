package dev.prepage.bench;

import java.io.IOException;
import java.io.Writer;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.SplittableRandom;

/** The "feed" workload: posts of about 310 bytes, as JSON Lines. */
final class Feed {
  private static final String[] WORDS =
      ("ring vnode bucket page cache sort merge café range split token shard replica quorum"
              + " clock index stream batch 東京 cursor window gossip lease naïve commit")
          .split(" ");
  private static final DateTimeFormatter MILLIS =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSX").withZone(ZoneOffset.UTC);
  private static final long NEWEST = Instant.parse("2026-12-31T00:00:00Z").toEpochMilli();
  private static final double SPAN_MILLIS = 3 * 365 * 86_400_000.0;

  private Feed() {}

  static void write(long count, Writer out) throws IOException {
    var random = new SplittableRandom(1);
    for (long i = 0; i < count; i++) {
      // Squared ages crowd the recent past; one entry in 20 shares a midnight with many others.
      long at = NEWEST - (long) (Math.pow(random.nextDouble(), 2) * SPAN_MILLIS);
      if (random.nextInt(20) == 0) {
        at -= at % 86_400_000;
      }
      // A few authors write most entries.
      long author = (long) (Math.pow(random.nextDouble(), 4) * Math.max(10, count / 50));
      out.write("{\"id\":\"" + Long.toHexString(random.nextLong() | Long.MIN_VALUE));
      out.write("\",\"author\":\"u" + author + "\",\"title\":\"" + words(random, 3, 8));
      out.write("\",\"score\":" + random.nextInt(5000) + ",\"tags\":[\"" + words(random, 1, 2));
      out.write("\",\"" + words(random, 1, 2) + "\"],\"body\":\"" + words(random, 5, 40));
      out.write("\",\"updated_at\":\"" + MILLIS.format(Instant.ofEpochMilli(at)) + "\"}\n");
    }
  }

  static String words(SplittableRandom random, int least, int bound) {
    var text = new StringBuilder(WORDS[random.nextInt(WORDS.length)]);
    for (int n = random.nextInt(least, bound); n > 1; n--) {
      text.append(' ').append(WORDS[random.nextInt(WORDS.length)]);
    }
    return text.toString();
  }
}
