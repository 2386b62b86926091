package dev.prepage.store.redis.bucket;

import static dev.prepage.store.source.CollectingSink.readAll;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.prepage.store.Stores;
import dev.prepage.store.redis.RedisCluster;
import dev.prepage.store.redis.RedisServer;
import dev.prepage.store.source.BucketLoader;
import dev.prepage.store.source.BucketMovedException;
import dev.prepage.store.source.CollectingSink;
import dev.prepage.store.source.Partition;
import dev.prepage.store.source.PartitionReader;
import dev.prepage.store.source.Scan;
import dev.prepage.store.source.Source;
import dev.prepage.store.source.SourceContract;
import dev.prepage.store.source.StoreRequest;
import io.lettuce.core.cluster.SlotHash;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClusterSourceTest extends SourceContract {
  private static final String ON_A_CLUSTER = " +info +cluster|nodes +cluster|myid +client|setname";

  /** As docs/redis.md and docs/loading.md give them. */
  private static final String SOURCE_ACL =
      "user source on >secret ~bucket* +scan +mget +get +type +hgetall +info" + ON_A_CLUSTER;

  private static final String LOADER_ACL =
      "user loader on >secret ~bucket* +mset +msetnx +mget" + ON_A_CLUSTER;

  private static RedisCluster cluster;

  private final String prefix = RedisBuckets.newPrefix();

  @BeforeAll
  static void start() {
    cluster = RedisCluster.start(3, 1, SOURCE_ACL, LOADER_ACL);
  }

  @AfterAll
  static void stop() {
    cluster.close();
  }

  @AfterEach
  void nothingWasDenied() {
    cluster.nodes().forEach(node -> assertThat(node.sync().aclLog()).isEmpty());
  }

  private static String uriFor(String user) {
    return cluster.nodes().get(4).uri().replace("//", "//" + user + ":secret@");
  }

  @Override
  protected Source bucketOf(Map<String, String> values) {
    RedisBuckets.filled(uriFor("loader"), prefix, values);
    return Stores.source(StoreRequest.of(uriFor("source"), prefix));
  }

  private int slotOf(String key) {
    return SlotHash.getSlot(prefix + key);
  }

  private static RedisServer serverOf(Partition partition) {
    return cluster.nodes().stream()
        .filter(node -> node.uri().endsWith(partition.name()))
        .findFirst()
        .orElseThrow();
  }

  @Test
  void readsEachPrimaryAsAPartition() {
    cluster.sync().hset(prefix + "hash", "a", "1");
    cluster.sync().sadd(prefix + "set", "a");
    Source source = bucketOf(Map.of());

    CollectingSink read = readAll(source);

    assertThat(source.scan().partitions().stream().map(ClusterSourceTest::serverOf))
        .containsExactlyInAnyOrderElementsOf(cluster.primaries());
    assertThat(read.values()).containsExactly("{\"a\":\"1\"}");
    assertThat(read.unreadable).hasSize(1);
  }

  @Test
  void noticesAKeyThatMovedToANodeAlreadyRead() {
    Scan scan = bucketOf(Map.of("k", "1")).scan();
    var read = new CollectingSink(scan);
    RedisServer owner = cluster.ownerOf(slotOf("k"));
    List<Partition> others =
        scan.partitions().stream().filter(partition -> serverOf(partition) != owner).toList();

    others.forEach(read::read);
    cluster.moveSlot(slotOf("k"), serverOf(others.get(0)));
    scan.partitions().stream().filter(partition -> !others.contains(partition)).forEach(read::read);
    cluster.moveSlot(slotOf("k"), owner);
    cluster.awaitAgreement();

    assertThat(read.entries).isEmpty();
    assertThatThrownBy(scan::confirmComplete).isInstanceOf(BucketMovedException.class);
  }

  @Test
  void refusesToStartDuringAMigration() {
    Source source = bucketOf(Map.of());
    RedisServer owner = cluster.ownerOf(0);
    RedisServer other =
        cluster.primaries().stream().filter(node -> node != owner).findAny().orElseThrow();
    owner.sync().clusterSetSlotMigrating(0, other.sync().clusterMyId());
    try {
      assertThatThrownBy(source::scan)
          .isInstanceOf(BucketMovedException.class)
          .hasMessageContaining("migrating");
    } finally {
      owner.sync().clusterSetSlotStable(0);
    }
  }

  @Test
  void aFailoverSpoilsOneReadButNotTheNext() {
    Map<String, String> values = RedisBuckets.numbered(100);
    Source source = bucketOf(values);
    Scan scan = source.scan();

    cluster.failOver(cluster.primaries().get(0));

    assertThatThrownBy(scan::confirmComplete).isInstanceOf(BucketMovedException.class);
    assertThat(RedisBuckets.byKey(readAll(source))).isEqualTo(values);
  }

  @Test
  void everyReadDuringAReshardingIsCompleteOrRefused() {
    Map<String, String> values = RedisBuckets.numbered(3_000);
    Source source = bucketOf(values);

    var resharding =
        CompletableFuture.runAsync(
            () -> {
              for (int n = 0; n < 60; n++) {
                cluster.moveSlot(slotOf("k" + n));
              }
            });
    while (!resharding.isDone()) {
      try {
        assertThat(RedisBuckets.byKey(readAll(source))).isEqualTo(values);
      } catch (BucketMovedException refused) {
        assertThat(refused).hasMessageContaining("could have missed keys");
      }
    }
    resharding.join();
    cluster.awaitAgreement();

    assertThat(RedisBuckets.byKey(readAll(source))).isEqualTo(values);
  }

  @Test
  void listedKeysFollowASlotThatMoves(@TempDir Path folder) throws Exception {
    Map<String, String> values = RedisBuckets.numbered(100);
    bucketOf(values);
    Path keys = Files.write(folder.resolve("keys"), values.keySet());
    var request = StoreRequest.of(uriFor("source"), prefix).with("keys", keys.toString());
    Scan scan = Stores.source(request).scan();
    var read = new CollectingSink(scan);

    try (PartitionReader reader = scan.partitions().get(0).open()) {
      cluster.moveSlot(slotOf("k7"));
      while (reader.readBatch(read)) {}
    }
    cluster.awaitAgreement();

    assertThat(RedisBuckets.byKey(read)).isEqualTo(values);
  }

  @Test
  void loadsUnderDrawnKeys() {
    List<String> values = List.copyOf(RedisBuckets.numbered(500).values());
    try (BucketLoader loader = Stores.loader(StoreRequest.of(uriFor("loader"), prefix))) {
      List<String> keys =
          loader.insert(
              values.stream().map(value -> value.getBytes(UTF_8)).toList(),
              () -> UUID.randomUUID().toString());

      assertThat(keys.stream().map(key -> cluster.sync().get(prefix + key))).isEqualTo(values);
    }
  }
}
