package dev.prepage.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.prepage.store.redis.Eventually;
import dev.prepage.store.redis.RedisCluster;
import dev.prepage.store.redis.RedisServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs every command under exactly the ACLs that the manual gives. */
class LeastAclTest {
  private final String manual = Files.readString(Path.of("../docs/operations.md"));

  @TempDir Path folder;

  LeastAclTest() throws IOException {}

  @Test
  void onAServerTheyAreEnoughAndEveryCommandInThemIsUsed() {
    try (RedisServer server = RedisServer.start();
        RedisServer replica = RedisServer.start("replicaof 127.0.0.1 " + server.port())) {
      Eventually.holds("it follows", () -> server.sync().info("replication").contains("=online"));
      addUsers(server, "");
      server.sync().configResetstat();
      life(server.uri()).live(Shape.GROUPED, () -> {});
      life(server.uri()).live(Shape.COMPACT, () -> {});

      String used = server.sync().info("commandstats");
      assertThat(rules().get(0).split(" "))
          .filteredOn(rule -> rule.startsWith("+"))
          .isNotEmpty()
          .allSatisfy(rule -> assertThat(used).contains("cmdstat_" + rule.substring(1) + ":"));
      assertThat(server.sync().aclLog()).isEmpty();
      Eventually.holds("the replica is empty too", () -> replica.sync().dbsize() == 0);
    }
  }

  @Test
  void onAClusterTheyAreEnough() {
    String more = manual.replaceAll("(?s).*On a cluster, add `([^`]+)`.*", " $1");
    try (RedisCluster cluster = RedisCluster.start(2, 0)) {
      cluster.nodes().forEach(node -> addUsers(node, more));
      life(cluster.uri()).live(Shape.INDEXED, () -> {});
      assertThat(cluster.nodes()).allSatisfy(node -> assertThat(node.sync().aclLog()).isEmpty());
      assertThat(cluster.sync().dbsize()).isZero();
    }
  }

  private List<String> rules() {
    return manual.lines().filter(line -> line.startsWith("ACL SETUSER")).toList();
  }

  private void addUsers(RedisServer server, String more) {
    for (String rule : rules()) {
      String[] words = (rule + more).split(" ", -1);
      server.call("ACL", Arrays.copyOfRange(words, 1, words.length));
    }
  }

  private Life life(String uri) {
    return new Life(folder, as("builder", uri), as("reader", uri), as("monitor", uri));
  }

  private static String as(String user, String uri) {
    return uri.replace("//", "//" + user + ":PASSWORD@");
  }
}
