package dev.prepage.store.redis;

import io.lettuce.core.MigrateArgs;
import io.lettuce.core.cluster.ClusterClientOptions;
import io.lettuce.core.cluster.RedisClusterClient;
import io.lettuce.core.cluster.SlotHash;
import io.lettuce.core.cluster.api.StatefulRedisClusterConnection;
import io.lettuce.core.cluster.api.sync.RedisAdvancedClusterCommands;
import io.lettuce.core.cluster.models.partitions.ClusterPartitionParser;
import io.lettuce.core.cluster.models.partitions.RedisClusterNode;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** A real cluster on loopback. Starting one takes seconds, so share it. */
public final class RedisCluster implements AutoCloseable {
  private final List<RedisServer> nodes = new ArrayList<>();
  private RedisClusterClient client;
  private StatefulRedisClusterConnection<String, String> connection;

  private RedisCluster() {}

  /** The further arguments are lines of every node's redis.conf. */
  public static RedisCluster start(int primaries, int replicasEach, String... config) {
    var cluster = new RedisCluster();
    for (int n = 0; n < primaries * (1 + replicasEach); n++) {
      cluster.nodes.add(RedisServer.start(List.of("redis-server"), () -> nodeConfig(config)));
    }
    cluster.form(primaries);
    return cluster;
  }

  public String uri() {
    return anyRunning().uri();
  }

  public RedisAddress address() {
    return anyRunning().address();
  }

  /** All nodes: those that started as primaries, then the replicas. */
  public List<RedisServer> nodes() {
    return List.copyOf(nodes);
  }

  /** The running nodes that are primaries now. */
  public List<RedisServer> primaries() {
    return running().stream().filter(RedisCluster::isPrimary).toList();
  }

  /** Routes by key. Commands such as KEYS, DBSIZE and FLUSHALL go to every primary. */
  public synchronized RedisAdvancedClusterCommands<String, String> sync() {
    if (connection == null) {
      client = RedisClusterClient.create(uri());
      client.setOptions(
          ClusterClientOptions.builder().validateClusterNodeMembership(false).build());
      connection = client.connect();
    }
    return connection.sync();
  }

  public RedisServer ownerOf(int slot) {
    return primaries().stream().filter(node -> self(node).hasSlot(slot)).findFirst().orElseThrow();
  }

  /** Moves the slot and its keys to the next primary. */
  public void moveSlot(int slot) {
    List<RedisServer> primaries = primaries();
    moveSlot(slot, primaries.get((primaries.indexOf(ownerOf(slot)) + 1) % primaries.size()));
  }

  /** Moves the slot and its keys, step by step as {@code redis-cli --cluster reshard} does. */
  public void moveSlot(int slot, RedisServer to) {
    RedisServer from = ownerOf(slot);
    String target = to.sync().clusterMyId();
    to.sync().clusterSetSlotImporting(slot, from.sync().clusterMyId());
    from.sync().clusterSetSlotMigrating(slot, target);
    while (from.sync().clusterCountKeysInSlot(slot) > 0) {
      List<String> keys = from.sync().clusterGetKeysInSlot(slot, 100);
      from.sync().migrate("127.0.0.1", to.port(), 0, 60_000, MigrateArgs.Builder.keys(keys));
    }
    // The target must know the greatest epoch, or its claim could lose against the old owner's.
    long epoch = self(from).getConfigEpoch();
    Eventually.holds(
        "the target knows the source's epoch",
        () -> view(to).stream().anyMatch(node -> node.getConfigEpoch() >= epoch));
    to.sync().clusterSetSlotNode(slot, target);
    primaries().forEach(node -> node.sync().clusterSetSlotNode(slot, target));
  }

  /**
   * Lets a replica take over from the primary, which becomes a replica. Returns the new primary.
   */
  public RedisServer failOver(RedisServer primary) {
    RedisServer replica = replicaOf(primary);
    awaitSync(replica);
    Eventually.holds(
        "the replica takes over",
        () -> isPrimary(replica) || !replica.sync().clusterFailover(false).equals("OK"));
    awaitAgreement();
    return replica;
  }

  /**
   * Kills the primary and promotes its replica, with whatever that had. Returns the new primary.
   */
  public RedisServer killAndFailOver(RedisServer primary) {
    RedisServer replica = replicaOf(primary);
    primary.kill();
    replica.sync().clusterFailover(false, true);
    awaitAgreement();
    return replica;
  }

  /** Waits until every running node serves, and knows the same owners. */
  public void awaitAgreement() {
    Eventually.holds(
        "the nodes agree",
        () ->
            running().stream().map(RedisCluster::layout).distinct().count() == 1
                && running().stream()
                    .allMatch(node -> node.sync().clusterInfo().contains("cluster_state:ok")));
    synchronized (this) {
      if (client != null) {
        client.refreshPartitions();
      }
    }
  }

  @Override
  public synchronized void close() {
    if (connection != null) {
      connection.close();
      client.shutdown();
    }
    nodes.forEach(RedisServer::close);
  }

  private static List<String> nodeConfig(String... config) {
    var lines =
        new ArrayList<>(List.of("cluster-enabled yes", "cluster-port " + RedisServer.freePort()));
    // Nodes gossip at half the timeout. They never fail over by themselves, as a loaded machine
    // would make them.
    lines.addAll(List.of("cluster-node-timeout 4000", "cluster-replica-no-failover yes", "hz 50"));
    lines.addAll(List.of("cluster-allow-replica-migration no", "repl-ping-replica-period 1"));
    lines.addAll(List.of(config));
    return lines;
  }

  private void form(int primaries) {
    for (int n = 0; n < nodes.size(); n++) {
      RedisServer node = nodes.get(n);
      node.sync().clusterSetConfigEpoch(n + 1);
      if (n < primaries) {
        int first = SlotHash.SLOT_COUNT * n / primaries;
        int end = SlotHash.SLOT_COUNT * (n + 1) / primaries;
        node.sync().clusterAddSlots(IntStream.range(first, end).toArray());
      }
      for (RedisServer other : nodes.subList(0, n)) {
        String bus = other.sync().configGet("cluster-port").get("cluster-port");
        node.call("CLUSTER", "MEET", "127.0.0.1", String.valueOf(other.port()), bus);
      }
    }
    for (int n = primaries; n < nodes.size(); n++) {
      RedisServer replica = nodes.get(n);
      String primary = nodes.get(n % primaries).sync().clusterMyId();
      Eventually.holds(
          "the nodes meet", () -> replica.sync().clusterReplicate(primary).equals("OK"));
    }
    nodes.subList(primaries, nodes.size()).forEach(RedisCluster::awaitSync);
    awaitAgreement();
  }

  private RedisServer replicaOf(RedisServer primary) {
    String id = primary.sync().clusterMyId();
    return running().stream()
        .filter(node -> id.equals(self(node).getSlaveOf()))
        .findFirst()
        .orElseThrow();
  }

  private List<RedisServer> running() {
    return nodes.stream().filter(RedisServer::isRunning).toList();
  }

  private RedisServer anyRunning() {
    return running().get(0);
  }

  static void awaitSync(RedisServer replica) {
    Eventually.holds(
        "the replica is in sync",
        () -> replica.sync().info("replication").contains("master_link_status:up"));
  }

  static boolean isPrimary(RedisServer node) {
    return node.sync().info("replication").contains("role:master");
  }

  private static List<String> layout(RedisServer viewer) {
    return view(viewer).stream()
        .map(node -> node.getNodeId() + node.getSlaveOf() + node.getSlots().hashCode())
        .sorted()
        .toList();
  }

  private static List<RedisClusterNode> view(RedisServer viewer) {
    return ClusterPartitionParser.parse(viewer.sync().clusterNodes()).getPartitions();
  }

  private static RedisClusterNode self(RedisServer server) {
    return view(server).stream()
        .filter(node -> node.is(RedisClusterNode.NodeFlag.MYSELF))
        .findFirst()
        .orElseThrow();
  }
}
