package dev.prepage.store.pages;

import dev.prepage.model.PrepageException;
import dev.prepage.store.redis.RedisServer;
import io.lettuce.core.api.sync.RedisCommands;
import java.util.List;
import org.assertj.core.api.AbstractStringAssert;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;

/** A server and a store that the tests of one class share. It is emptied before each. */
abstract class OneServer {
  static RedisServer server;
  static PageStore store;
  static String uri;

  @BeforeAll
  static void start() {
    server = RedisServer.start();
    uri = server.uri();
    store = PageStore.open(PageStoreAddress.of(uri, "prepage"));
  }

  @AfterAll
  static void stop() {
    store.close();
    server.close();
  }

  @BeforeEach
  void empty() {
    redis().configSet("maxmemory", "0");
    redis().configSet("maxmemory-policy", "noeviction");
    redis().flushall();
  }

  static RedisCommands<String, String> redis() {
    return server.sync();
  }

  static String current() {
    return redis().get(StagedBuild.KEYS.current());
  }

  static List<String> keysOf(String generation) {
    return redis().keys(StagedBuild.pattern(generation));
  }

  static void endLease() {
    redis().del(StagedBuild.KEYS.lease());
  }

  static void losePage(String generation) {
    Assertions.assertThat(redis().del(StagedBuild.KEYS.page(generation, 2, List.of()))).isOne();
  }

  static void assertKept(String generation) {
    Assertions.assertThat(keysOf(generation)).isNotEmpty().allMatch(key -> redis().ttl(key) == -1);
  }

  static void assertExpiring(String generation) {
    Assertions.assertThat(keysOf(generation))
        .isNotEmpty()
        .allSatisfy(key -> Assertions.assertThat(redis().ttl(key)).isBetween(1L, 60L));
  }

  /** Returns the message for further assertions. */
  static AbstractStringAssert<?> assertFails(PrepageException.Kind kind, Runnable work) {
    PrepageException failure = Assertions.catchThrowableOfType(PrepageException.class, work::run);
    Assertions.assertThat(failure).isNotNull();
    Assertions.assertThat(failure.kind()).as(failure.getMessage()).isEqualTo(kind);
    return Assertions.assertThat(failure.getMessage());
  }
}
