package dev.prepage.reader;

import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.prepage.model.PrepageException;
import dev.prepage.model.listing.Listing;
import dev.prepage.store.redis.RedisServer;
import java.time.Duration;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;

/** A server for each test class, and a reader that sees each build at once. */
abstract class OneReader {
  static RedisServer redis;
  static PageReader reader;

  @BeforeAll
  static void start() {
    redis = RedisServer.start();
    reader = PageReader.builder().noticeWithin(Duration.ZERO).open(redis.uri());
  }

  @AfterAll
  static void stop() {
    reader.close();
    redis.close();
  }

  /** Gives a reader for the first of the listings. */
  static ListingReader build(List<String> lines, Listing.Builder... listings) {
    HeapBuild.publish(redis.uri(), lines, listings);
    return reader.listing(listings[0].build().name());
  }

  static void assertFails(ReadException.Reason reason, ThrowingCallable read) {
    assertThatExceptionOfType(ReadException.class)
        .isThrownBy(read)
        .extracting(ReadException::reason)
        .isEqualTo(reason);
  }

  static void assertUsage(String message, ThrowingCallable read) {
    assertThatExceptionOfType(PrepageException.class)
        .isThrownBy(read)
        .withMessageContaining(message)
        .extracting(PrepageException::kind)
        .isEqualTo(PrepageException.Kind.USAGE);
  }
}
