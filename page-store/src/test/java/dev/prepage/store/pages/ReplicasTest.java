package dev.prepage.store.pages;

import static dev.prepage.model.PrepageException.Kind.FAILED;
import static dev.prepage.store.pages.StagedBuild.grouped;
import static dev.prepage.store.pages.StagedBuild.plain;
import static org.assertj.core.api.Assertions.assertThat;

import dev.prepage.store.redis.Eventually;
import dev.prepage.store.redis.Redis;
import dev.prepage.store.redis.RedisCluster;
import dev.prepage.store.redis.RedisServer;
import io.lettuce.core.RedisClient;
import io.lettuce.core.codec.ByteArrayCodec;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class ReplicasTest extends OneServer {
  private static final Waits IMPATIENT = new Waits(Waits.USUAL.leaseTerm(), Duration.ofSeconds(2));

  @Test
  void pagesThatAReplicaLacksAreNotVerified() {
    try (RedisServer replica = RedisServer.start("replicaof 127.0.0.1 " + server.port())) {
      Eventually.holds("it follows", () -> redis().info("replication").contains("state=online"));
      String first = plain(uri, 600).publish(1);
      assertThat(replica.sync().get(StagedBuild.KEYS.current())).isEqualTo(first);

      try (StagedBuild build = plain(uri, 600, IMPATIENT).record().write()) {
        Signals.send("STOP", replica.pid());
        assertFails(FAILED, build.publication::verify).contains("only 0 of the 1 replicas");

        server.call("ACL", "SETUSER", "default", "-wait");
        assertThat(build.publication.verify()).get().asString().contains("refuses WAIT");
      } finally {
        server.call("ACL", "SETUSER", "default", "+@all");
      }
    }
  }

  @Test
  void nothingExpiresUntilAFailoverWouldKeepTheNewPointer() {
    try (RedisServer replica = RedisServer.start("replicaof 127.0.0.1 " + server.port())) {
      Eventually.holds("it follows", () -> redis().info("replication").contains("state=online"));
      String first = plain(uri, 3).publish(0);
      try (StagedBuild build = plain(uri, 3, IMPATIENT).record().write()) {
        assertThat(build.publication.verify()).isEmpty();
        Signals.send("STOP", replica.pid());
        build.publication.publish();
        assertThat(build.publication.retire(0)).get().asString().contains("replicas");
      }
      assertKept(first);

      Signals.send("CONT", replica.pid());
      plain(uri, 3).publish(0);
      assertExpiring(first);
    }
  }

  /** A cluster node behind a plain connection refuses keys of several slots, as proxies do. */
  @Test
  void aServerThatLooksSingleButHasSlotsIsSweptKeyByKey() {
    try (RedisCluster cluster = RedisCluster.start(1, 0);
        RedisClient client = RedisClient.create(cluster.uri())) {
      List.of(1, 2).forEach(round -> grouped(cluster.uri(), 20).publish(1));
      PageStore plainly =
          PageStore.over(Redis.over(client.connect(ByteArrayCodec.INSTANCE)), "prepage");
      plainly.rollback("news");
      plainly.drop("news");
      assertThat(cluster.sync().dbsize()).isZero();
    }
  }
}
