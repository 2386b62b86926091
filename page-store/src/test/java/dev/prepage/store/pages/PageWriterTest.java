package dev.prepage.store.pages;

import static org.assertj.core.api.Assertions.assertThat;

import dev.prepage.store.redis.Eventually;
import dev.prepage.store.redis.RedisServer;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class PageWriterTest extends OneServer {
  private static final int MEGABYTES = 80;
  private static final int PAUSES_IF_GUARDING = MEGABYTES / 8;

  @Test
  void pausesSeldomWhereNothingCanBeLost() {
    write();

    assertThat(calls("info")).isLessThan(2 * PAUSES_IF_GUARDING);
  }

  @Test
  void looksForEvictionsAfterEveryFewMegabytes() {
    redis().configSet("maxmemory-policy", "allkeys-lru");

    write();

    assertThat(calls("info")).isGreaterThan(2 * PAUSES_IF_GUARDING);
  }

  @Test
  void waitsForAReplicaAfterEveryFewMegabytes() {
    try (RedisServer replica = RedisServer.start("replicaof 127.0.0.1 " + server.port())) {
      Eventually.holds("it follows", () -> redis().info("replication").contains("state=online"));

      write();

      assertThat(calls("wait")).isGreaterThanOrEqualTo(PAUSES_IF_GUARDING);
      assertThat(replica.sync().dbsize()).isEqualTo(MEGABYTES);
    }
  }

  private static void write() {
    redis().configResetstat();
    try (PageWriter writer = PageWriter.open(PageStoreAddress.of(uri, "prepage"))) {
      var page = new byte[1 << 20];
      for (int number = 0; number < MEGABYTES; number++) {
        writer.put("page" + number, page);
      }
      writer.finish();
    }
    assertThat(redis().dbsize()).isEqualTo(MEGABYTES);
  }

  private static int calls(String command) {
    var calls =
        Pattern.compile("cmdstat_" + command + ":calls=(\\d+)")
            .matcher(redis().info("commandstats"));
    assertThat(calls.find()).as("%s was called", command).isTrue();
    return Integer.parseInt(calls.group(1));
  }
}
