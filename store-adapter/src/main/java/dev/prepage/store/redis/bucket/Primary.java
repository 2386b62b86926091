package dev.prepage.store.redis.bucket;

import dev.prepage.model.PrepageException;
import dev.prepage.store.redis.Redis;
import dev.prepage.store.redis.RedisAddress;
import dev.prepage.store.redis.RedisNode;
import io.lettuce.core.cluster.SlotHash;
import io.lettuce.core.cluster.models.partitions.ClusterPartitionParser;
import io.lettuce.core.cluster.models.partitions.RedisClusterNode;
import java.util.BitSet;
import java.util.List;
import java.util.Map;

/**
 * A server to scan, as it was at one moment.
 *
 * @param state differs later if keys may have come or gone other than by ordinary writes
 */
record Primary(String name, RedisAddress address, boolean clustered, String state) {

  /** Asks every primary about itself: no other node knows of its open migrations. */
  static List<Primary> survey(Redis redis, RedisAddress address) {
    var served = new BitSet();
    List<Primary> primaries =
        redis.primaries().stream()
            .map(
                node ->
                    new Primary(
                        node.name(),
                        node.clusterHost().map(address::node).orElse(address),
                        redis.isCluster(),
                        processOf(node) + (redis.isCluster() ? slotsOf(redis, node, served) : "")))
            .toList();
    if (redis.isCluster() && served.cardinality() < SlotHash.SLOT_COUNT) {
      throw Interruptions.of("no primary of " + address + " serves slot " + served.nextClearBit(0));
    }
    return primaries;
  }

  private static String processOf(RedisNode node) {
    Map<String, String> replication = node.info("replication");
    if ("down".equals(replication.get("master_link_status"))) {
      throw Interruptions.of(node + " is a replica that has lost its primary");
    }
    Map<String, String> calls = node.info("commandstats");
    // A migration that was undone changes no slot and no epoch, but it leaves its calls counted.
    return String.join(
        " ",
        node.info("server").get("run_id"),
        replication.get("role"),
        replication.get("master_replid"),
        calls.get("cmdstat_restore-asking"),
        calls.get("cmdstat_swapdb"));
  }

  private static String slotsOf(Redis redis, RedisNode node, BitSet served) {
    String line =
        redis
            .await(node.commands().clusterNodes())
            .lines()
            .filter(candidate -> candidate.contains("myself,"))
            .findFirst()
            .orElseThrow(() -> PrepageException.failed(node + " is missing in its CLUSTER NODES"));
    if (line.contains("->-") || line.contains("-<-")) {
      throw Interruptions.of(
          node + " is migrating a slot; if no resharding is running, use redis-cli --cluster fix");
    }
    RedisClusterNode self = ClusterPartitionParser.parse(line).getPartition(0);
    var slots = new BitSet();
    self.forEachSlot(slots::set);
    if (slots.intersects(served)) {
      throw Interruptions.of(node + " and another primary claim the same slot");
    }
    served.or(slots);
    return " " + self.getConfigEpoch() + " " + slots;
  }

  boolean isSameAs(Primary other) {
    return name.equals(other.name) && state.equals(other.state);
  }
}
