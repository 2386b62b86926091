package dev.prepage.store.redis.bucket;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.prepage.store.Stores;
import dev.prepage.store.redis.FaultProxy;
import dev.prepage.store.redis.RedisServer;
import dev.prepage.store.redis.StandIns;
import dev.prepage.store.source.BucketLoader;
import dev.prepage.store.source.StoreRequest;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class RedisLoaderTest {
  private static RedisServer server;

  private final String prefix = RedisBuckets.newPrefix();

  @BeforeAll
  static void start() {
    server = RedisServer.start();
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  private List<String> insert(String uri, List<String> values, Supplier<String> keys) {
    try (BucketLoader loader = Stores.loader(StoreRequest.of(uri, prefix))) {
      return loader.insert(values.stream().map(value -> value.getBytes(UTF_8)).toList(), keys);
    }
  }

  private Map<String, String> stored() {
    return RedisBuckets.read(StoreRequest.of(server.uri(), prefix));
  }

  /** Every other value is the same in all loaders, which must not pass for a replayed write. */
  private static List<String> valuesOf(int loader) {
    return IntStream.range(0, 500).mapToObj(n -> n % 2 == 0 ? "{}" : loader + "." + n).toList();
  }

  @Test
  void eightLoadersInASmallKeySpaceLoseNothing() throws Exception {
    var random = new Random(1);
    List<Callable<List<String>>> loaders =
        IntStream.range(0, 8)
            .<Callable<List<String>>>mapToObj(
                n -> () -> insert(server.uri(), valuesOf(n), () -> "k" + random.nextInt(5_000)))
            .toList();
    ExecutorService threads = Executors.newFixedThreadPool(loaders.size());
    List<Future<List<String>>> keys = threads.invokeAll(loaders);
    threads.shutdown();

    var promised = new HashMap<String, String>();
    for (int loader = 0; loader < keys.size(); loader++) {
      var values = valuesOf(loader).iterator();
      keys.get(loader).get().forEach(key -> promised.put(key, values.next()));
    }
    assertThat(promised).hasSize(8 * 500).isEqualTo(stored());
  }

  @Test
  void aWriteWhoseReplyWasLostIsNotStoredTwice() throws Exception {
    var successes = new AtomicInteger();
    List<String> values = valuesOf(0);
    try (var proxy =
        new FaultProxy(
            server,
            reply ->
                reply.startsWith(":1\r\n") && successes.getAndIncrement() == 0 ? null : reply)) {
      List<String> keys = insert(proxy.uri(), values, () -> UUID.randomUUID().toString());

      Map<String, String> stored = stored();
      assertThat(successes).hasPositiveValue();
      assertThat(stored).hasSameSizeAs(values);
      assertThat(keys.stream().map(stored::get)).isEqualTo(values);
    }
  }

  @Test
  void loadsKeyByKeyWhereAWriteMustStayInOneSlot() {
    List<String> values = IntStream.range(0, 600).mapToObj(String::valueOf).toList();
    try (FaultProxy service = StandIns.oneSlotFor(server, "MSETNX", 2)) {
      List<String> keys = insert(service.uri(), values, () -> UUID.randomUUID().toString());

      Map<String, String> stored = stored();
      assertThat(stored).hasSameSizeAs(values);
      assertThat(keys.stream().map(stored::get)).isEqualTo(values);
    }
    try (FaultProxy service = StandIns.oneSlotFor(server, "MSET", 2)) {
      RedisBuckets.filled(service.uri(), prefix, RedisBuckets.numbered(600));

      assertThat(stored()).hasSize(1200).containsAllEntriesOf(RedisBuckets.numbered(600));
    }
  }

  @Test
  void givesUpWhenEveryKeyIsTaken() {
    server.sync().set(prefix + "only", "old");

    assertThatThrownBy(() -> insert(server.uri(), List.of("new"), () -> "only"))
        .hasMessageContaining("no free key");
    assertThat(stored()).isEqualTo(Map.of("only", "old"));
  }

  @Test
  void neverReplacesAKeyOfAListing() {
    assertThatThrownBy(
            () -> RedisBuckets.filled(server.uri(), "prepage:", Map.of("{news}:current", "1")))
        .hasMessageContaining("Prepage's own keys");
  }

  @Test
  void saysWhenRedisIsFull() {
    try (RedisServer full = RedisServer.start("maxmemory 1")) {
      assertThatThrownBy(() -> insert(full.uri(), List.of("1"), () -> "k"))
          .hasMessageContaining("out of memory");
    }
  }
}
