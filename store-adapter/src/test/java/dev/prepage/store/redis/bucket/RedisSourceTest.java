package dev.prepage.store.redis.bucket;

import static dev.prepage.store.source.CollectingSink.readAll;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.prepage.model.Limits;
import dev.prepage.store.Stores;
import dev.prepage.store.pages.ListingKeys;
import dev.prepage.store.redis.Eventually;
import dev.prepage.store.redis.FaultProxy;
import dev.prepage.store.redis.RedisServer;
import dev.prepage.store.redis.StandIns;
import dev.prepage.store.source.BucketMovedException;
import dev.prepage.store.source.CollectingSink;
import dev.prepage.store.source.PartitionReader;
import dev.prepage.store.source.Scan;
import dev.prepage.store.source.Source;
import dev.prepage.store.source.SourceContract;
import dev.prepage.store.source.SourceEvent;
import dev.prepage.store.source.StoreKeys;
import dev.prepage.store.source.StoreRequest;
import io.lettuce.core.ScriptOutputType;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RedisSourceTest extends SourceContract {
  private static RedisServer server;

  @BeforeAll
  static void start() {
    server = RedisServer.start();
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  @BeforeEach
  void empty() {
    server.sync().flushall();
  }

  @Override
  protected Source bucketOf(Map<String, String> values) {
    return RedisBuckets.filled(server.uri(), "post:", values);
  }

  private static StoreRequest request(String prefix, Path keys, String... skipped) {
    return StoreRequest.of(server.uri(), prefix)
        .with("skip-keys", skipped)
        .with("keys", Stream.ofNullable(keys).map(Object::toString).toArray(String[]::new))
        .withPagePrefix("app");
  }

  @Test
  void readsAHashAsAnObjectWithSortedFields() {
    server.call("HSET", "post:1", "é", "東京", "b", "say \"hi\"\n", "a", "");

    assertThat(RedisBuckets.read(request("post:", null)))
        .isEqualTo(Map.of("1", "{\"a\":\"\",\"b\":\"say \\\"hi\\\"\\n\",\"é\":\"東京\"}"));
  }

  /** The JSON module is not packaged with the server, so a set of one member plays its part. */
  @Test
  void readsAJsonValue() throws Exception {
    try (RedisServer module = RedisServer.start("rename-command SRANDMEMBER JSON.GET");
        var proxy = new FaultProxy(module, reply -> reply.replace("+set\r\n", "+ReJSON-RL\r\n"))) {
      module.sync().sadd("post:1", "{\"a\":[1]}");

      assertThat(RedisBuckets.read(StoreRequest.of(proxy.uri(), "post:")))
          .isEqualTo(Map.of("1", "{\"a\":[1]}"));
    }
  }

  @Test
  void readsKeyByKeyWhereAReadMustStayInOneSlot() {
    RedisBuckets.filled(server.uri(), "post:", RedisBuckets.numbered(300));
    try (FaultProxy service = StandIns.oneSlotFor(server, "MGET", 1)) {
      assertThat(RedisBuckets.read(StoreRequest.of(service.uri(), "post:")))
          .isEqualTo(RedisBuckets.numbered(300));
    }
  }

  @Test
  void everyKeyMustBeAskedForByAStar() {
    server.sync().set("any", "1");

    assertThat(RedisBuckets.read(StoreRequest.of(server.uri(), "*"))).isEqualTo(Map.of("any", "1"));
    StoreRequest unset = StoreRequest.of(server.uri(), "");
    assertThatThrownBy(() -> RedisSource.open(unset)).hasMessageContaining("--bucket '*'");
    assertThatThrownBy(() -> RedisLoader.open(unset)).hasMessageContaining("--bucket '*'");
  }

  @Test
  void aBinaryFieldIsNamedUnlessTheBuildHasNoUseForIt() {
    server
        .sync()
        .eval(
            "return redis.call('HSET', 'job:1', 'at', 'é', 'data', 'x\\156')",
            ScriptOutputType.INTEGER);
    Source jobs = RedisSource.open(StoreRequest.of(server.uri(), "job:"));

    for (Source needing : List.of(jobs, jobs.usingOnly(Set.of("data")))) {
      assertThat(readAll(needing).unreadable)
          .singleElement()
          .asString()
          .contains("field \"data\" is binary");
    }
    assertThat(readAll(jobs.usingOnly(Set.of("at"))).values()).containsExactly("{\"at\":\"é\"}");
  }

  @Test
  void saysWhyABucketIsEmpty() {
    server.sync().set("post:1", "1");

    assertThat(whyEmpty("post:*")).get().asString().contains("literal", "--bucket 'post:'");
    assertThat(whyEmpty("post:", "*")).get().asString().contains("skipped by --skip-keys");
    assertThat(whyEmpty("psot:", "*")).isEmpty();
  }

  private Optional<String> whyEmpty(String bucket, String... skipped) {
    return RedisSource.open(StoreRequest.of(server.uri(), bucket).with("skip-keys", skipped))
        .scan()
        .whyEmpty();
  }

  @Test
  void anotherTypeIsUnreadableAndNotADeletion() {
    server.sync().rpush("post:queue", "x");

    CollectingSink read = readAll(bucketOf(Map.of("empty", "")));

    assertThat(RedisBuckets.byKey(read)).isEqualTo(Map.of("empty", ""));
    assertThat(read.unreadable).singleElement().asString().contains("queue: a Redis list");
    assertThat(read.events).isEmpty();
  }

  @Test
  void takesThePrefixLiterally() {
    server.sync().mset(Map.of("a*[x]?\\:1", "1", "abx!:2", "2", "a*x?\\:3", "3"));

    assertThat(RedisBuckets.read(request("a*[x]?\\:", null))).containsOnlyKeys("1");
  }

  @Test
  void keepsAKeyThatIsNotUtf8() {
    server.sync().eval("redis.call('SET', 'post:\\255', '1')", ScriptOutputType.STATUS);

    assertThat(RedisBuckets.read(request("post:", null)))
        .containsOnlyKeys(StoreKeys.text(new byte[] {-1}));
  }

  @Test
  void skipsKeysByTheirWholeNameOrTheEntrysKey() {
    bucketOf(Map.of("1", "1", "1:likes", "2", "counter", "3"));

    assertThat(RedisBuckets.read(request("post:", null, "post:*:likes", "count?r")))
        .containsOnlyKeys("1");
  }

  @Test
  void leavesOutOwnKeysButNotAnApplicationsUnderTheSamePrefix() {
    var own = new ListingKeys("app", "news");
    String generation = "7hq2m9xk4tvb";
    Stream.of(
            ListingKeys.listings("app"),
            own.current(),
            own.meta(generation),
            own.page(generation, 1, List.of()),
            own.page(generation, 1, List.of("a\n", "")),
            own.directory(generation, 1),
            own.index(generation, 0),
            "app:post:1")
        .forEach(key -> server.sync().set(key, "{}"));

    assertThat(RedisBuckets.read(request("*", null))).containsOnlyKeys("app:post:1");
    assertThat(RedisBuckets.read(request("app:", null))).containsOnlyKeys("post:1");
    assertThat(RedisBuckets.read(request("app:news:", null))).isEmpty();
  }

  @Test
  void readsAKeyOnceThatScanRepeats() throws Exception {
    Source source = bucketOf(RedisBuckets.numbered(1));
    // The first reply is made to promise more, at a cursor that starts the table again.
    String restart = "*2\r\n$7\r\n1048576\r\n*1";
    var first = new AtomicBoolean(true);
    try (var proxy =
        new FaultProxy(
            server,
            reply ->
                reply.startsWith("*2\r\n$1\r\n0\r\n*1") && first.getAndSet(false)
                    ? reply.replace("*2\r\n$1\r\n0\r\n*1", restart)
                    : reply)) {
      server.sync().configResetstat();

      Map<String, String> read = RedisBuckets.read(StoreRequest.of(proxy.uri(), "post:"));

      assertThat(server.sync().info("commandstats")).contains("cmdstat_scan:calls=2,");
      assertThat(read).isEqualTo(RedisBuckets.byKey(readAll(source)));
    }
  }

  @Test
  void readsEachKeyOnceWhileTheTableShrinks() {
    Map<String, String> values = RedisBuckets.numbered(5_000);
    RedisBuckets.filled(server.uri(), "other:", RedisBuckets.numbered(100_000));
    Scan scan = bucketOf(values).scan();
    var read = new CollectingSink(scan);

    try (PartitionReader reader = scan.partitions().get(0).open()) {
      reader.readBatch(read);
      server
          .sync()
          .eval(
              "for n = 0, 99999 do redis.call('DEL', 'other:k' .. n) end", ScriptOutputType.STATUS);
      while (reader.readBatch(read)) {}
    }

    assertThat(RedisBuckets.byKey(read)).isEqualTo(values);
  }

  @Test
  void readsLargeValuesAndRefusesOnePastTheLimit() {
    Source source = bucketOf(RedisBuckets.numbered(100));
    server.sync().setrange("post:full", Limits.ENTRY_BYTES - 1, "x");
    server.sync().setrange("post:large", Limits.ENTRY_BYTES / 2, "x");
    server.sync().setrange("post:over", Limits.ENTRY_BYTES, "x");

    CollectingSink read = readAll(source);

    assertThat(read.entries.size()).isEqualTo(102);
    assertThat(read.unreadable)
        .containsExactly("over: the entry is larger than the limit of 16 MiB");
  }

  @Test
  void readsListedKeysWithoutScanning(@TempDir Path folder) throws Exception {
    bucketOf(RedisBuckets.numbered(5));
    Path keys = Files.writeString(folder.resolve("keys"), "k1\nk3\nk1\ngone\n");
    server.sync().configResetstat();

    CollectingSink read = readAll(Stores.source(request("post:", keys)));

    assertThat(RedisBuckets.byKey(read)).containsOnlyKeys("k1", "k3");
    assertThat(read.events).containsExactly(SourceEvent.VANISHED);
    assertThat(server.sync().info("commandstats")).doesNotContain("cmdstat_scan");
  }

  @Test
  void aRestartIsNoticedDuringAndAfterTheRead() {
    Scan scan = bucketOf(RedisBuckets.numbered(10_000)).scan();
    var read = new CollectingSink(scan);
    try (PartitionReader reader = scan.partitions().get(0).open()) {
      reader.readBatch(read);
      server.restart();

      assertThatThrownBy(
              () -> {
                while (reader.readBatch(read)) {}
              })
          .isInstanceOf(BucketMovedException.class);
    }
    assertThatThrownBy(scan::confirmComplete).isInstanceOf(BucketMovedException.class);
  }

  @Test
  void aReplicaServesOnlyWhileItFollowsItsPrimary() {
    try (RedisServer primary = RedisServer.startValkey();
        RedisServer replica = RedisServer.startValkey("replicaof 127.0.0.1 " + primary.port())) {
      primary.sync().set("post:1", "1");
      StoreRequest request = StoreRequest.of(replica.uri(), "post:");
      Eventually.holds(
          "the replica has the key", () -> RedisBuckets.read(request).containsKey("1"));

      primary.kill();
      Eventually.holds("it notices", () -> replica.sync().info().contains("link_status:down"));

      assertThatThrownBy(() -> RedisBuckets.read(request)).hasMessageContaining("lost its primary");
    }
  }
}
