package dev.prepage.reader;

import static dev.prepage.reader.Posts.newest;
import static dev.prepage.reader.Posts.posts;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.prepage.model.page.GenerationMeta;
import dev.prepage.reader.Cursor.Direction;
import dev.prepage.store.redis.RedisServer;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class CursorFuzzTest {
  private static final String CHARACTERS = "ABCXYZabcxyz0189-_=+/ %\né";

  private static RedisServer redis;
  private static PageReader reader;
  private final Random random = new Random(1);

  @BeforeAll
  static void publish() {
    redis = RedisServer.start();
    HeapBuild.publish(
        redis.uri(), posts(90), newest("news"), newest("by-author").groupBy("author"));
    reader = PageReader.open(redis.uri());
  }

  @AfterAll
  static void stop() {
    reader.close();
    redis.close();
  }

  @Test
  void anyChangeToACursorIsNoticed() {
    ListingReader listing = reader.listing("by-author");
    String cursor = listing.group("bob").slice(0, 7).next().orElseThrow();
    assertThat(cursor).matches("[A-Za-z0-9][A-Za-z0-9_-]*");

    for (int i = 0; i < 3_000; i++) {
      String changed = change(cursor);
      if (!changed.equals(cursor)) {
        assertThatExceptionOfType(ReadException.class)
            .as(changed)
            .isThrownBy(() -> listing.slice(changed))
            .withMessageContaining("the cursor is damaged");
      }
    }
  }

  /** A checksum is no secret, so whatever a well-formed cursor holds must be harmless. */
  @Test
  void aWellFormedCursorOfAnyContentGivesASliceOrAClearError() {
    long[] numbers = {0, 1, 19, 20, 29, 30, 31, 89, 90, 91, Long.MAX_VALUE, -1, Long.MIN_VALUE};
    int slices = 0;
    for (int i = 0; i < 1_500; i++) {
      GenerationMeta meta = reader.listing(i % 2 == 0 ? "news" : "by-author").meta();
      byte[] key = new byte[random.nextInt(20)];
      random.nextBytes(key);
      List<String> group = meta.grouped() ? List.of("bob") : List.of();
      Cursor genuine =
          Cursor.parse(reader.listing(meta.listing()).group(group).slice(0).next().orElseThrow());
      var cursor =
          new Cursor(
              new Scope(meta.listing(), group, random.nextBoolean()),
              genuine.ordering(),
              genuine.keyFields(),
              random.nextBoolean() ? Direction.FORWARD : Direction.BACKWARD,
              random.nextBoolean() ? meta.generation() : "earlier",
              numbers[random.nextInt(numbers.length)],
              key,
              numbers[random.nextInt(numbers.length)]);
      try {
        Slice slice = reader.listing(meta.listing()).slice(cursor.text(), 7);
        assertThat(slice.entries()).hasSizeLessThanOrEqualTo(7);
        assertThat(slice.offset() + slice.entries().size()).isBetween(0L, slice.totalEntries());
        slices++;
      } catch (ReadException e) {
        assertThat(e.reason())
            .isIn(ReadException.Reason.BAD_CURSOR, ReadException.Reason.PAST_THE_END);
      }
    }
    assertThat(slices).isGreaterThan(500);
  }

  private String change(String cursor) {
    var text = new StringBuilder(cursor);
    int at = random.nextInt(cursor.length());
    char character = CHARACTERS.charAt(random.nextInt(CHARACTERS.length()));
    switch (random.nextInt(5)) {
      case 0 -> text.setCharAt(at, character);
      case 1 -> text.insert(at, character);
      case 2 -> text.deleteCharAt(at);
      case 3 -> text.setLength(at);
      default -> text.append(character);
    }
    return text.toString();
  }
}
