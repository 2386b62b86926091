package dev.prepage.reader;

import static dev.prepage.reader.Posts.newest;
import static dev.prepage.reader.Posts.posts;
import static org.assertj.core.api.Assertions.assertThat;

import dev.prepage.store.redis.RedisServer;
import io.lettuce.core.RedisClient;
import io.lettuce.core.codec.ByteArrayCodec;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class GetWindowTest extends OneReader {
  private static final Duration LONG = Duration.ofMinutes(5);

  /** Pages of 100 KB. */
  private static final List<String> LARGE =
      posts(400).stream()
          .map(post -> post.replace("}", ",\"body\":\"" + "x".repeat(5_000) + "\"}"))
          .toList();

  @BeforeAll
  static void publish() {
    build(LARGE, newest("large"));
  }

  @Test
  void aBurstOfReadsEvictsNothing() {
    try (RedisServer small = RedisServer.start("maxmemory 20mb", "maxmemory-policy allkeys-lru");
        PageReader bursting =
            PageReader.builder().noticeWithin(LONG).open(small.uri() + "?timeout=5m")) {
      HeapBuild.publish(small.uri(), LARGE, newest("large"));
      AsyncListingReader large = bursting.listing("large").async();
      large.slice(0).join();

      small.sync().clientPause(300);
      var totals =
          IntStream.range(0, 60)
              .mapToObj(i -> large.slice(0, 400).thenApply(slice -> slice.entries().size()))
              .toList();

      assertThat(totals).map(CompletableFuture::join).containsOnly(400);
      assertThat(small.sync().info("stats")).contains("evicted_keys:0");
    }
  }

  @Test
  void aReadThatHasEndedAsksForNoMore() {
    try (RedisClient client = RedisClient.create(redis.uri())) {
      var connection = client.connect(ByteArrayCodec.INSTANCE);
      ListingReader large =
          PageReader.builder().noticeWithin(LONG).over(connection).listing("large");
      large.slice(0);
      redis.sync().configResetstat();
      connection.setAutoFlushCommands(false);

      var reads = IntStream.range(0, 50).mapToObj(i -> large.async().slice(0, 400)).toList();
      reads.forEach(read -> read.cancel(false));
      connection.setAutoFlushCommands(true);
      connection.flushCommands();

      assertThat(large.page(2).entries()).hasSize(20);
      assertThat(gets()).as("of 1,000 pages, those that fit in 4 MB").isBetween(30, 45);
    }
  }

  @Test
  void readsThatWaitTheirTurnTimeOutWithTheRest() {
    try (RedisClient client = RedisClient.create(redis.uri())) {
      var connection = client.connect(ByteArrayCodec.INSTANCE);
      ListingReader large =
          PageReader.builder().noticeWithin(LONG).over(connection).listing("large");
      large.slice(0);
      connection.setAutoFlushCommands(false);
      connection.setTimeout(Duration.ofMillis(100));

      var last = IntStream.range(0, 50).mapToObj(i -> large.async().slice(0, 400)).toList().get(49);

      assertThat(last)
          .failsWithin(LONG)
          .withThrowableThat()
          .withMessageContaining("did not answer in time");
    }
  }

  private static int gets() {
    var calls =
        Pattern.compile("cmdstat_get:calls=(\\d+)").matcher(redis.sync().info("commandstats"));
    return calls.find() ? Integer.parseInt(calls.group(1)) : 0;
  }
}
