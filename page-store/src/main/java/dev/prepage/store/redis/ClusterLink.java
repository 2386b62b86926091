package dev.prepage.store.redis;

import dev.prepage.store.address.StoreUri.Host;
import io.lettuce.core.cluster.ClusterClientOptions;
import io.lettuce.core.cluster.ClusterTopologyRefreshOptions;
import io.lettuce.core.cluster.RedisClusterClient;
import io.lettuce.core.cluster.api.StatefulRedisClusterConnection;
import io.lettuce.core.cluster.api.async.RedisClusterAsyncCommands;
import io.lettuce.core.cluster.models.partitions.RedisClusterNode;
import io.lettuce.core.codec.ByteArrayCodec;
import io.lettuce.core.resource.ClientResources;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A cluster, whose commands go to the node that owns their key. */
record ClusterLink(
    StatefulRedisClusterConnection<byte[], byte[]> connection, @Nullable RedisClusterClient client)
    implements Link {

  /** A failover leaves no redirect to follow, so the client must soon look for itself. */
  private static final Duration BETWEEN_REFRESHES = Duration.ofSeconds(1);

  @SuppressWarnings("deprecation") // The refresh triggers are on by default only from Lettuce 7.
  static ClusterLink open(RedisAddress address, ClientResources resources) {
    var client = RedisClusterClient.create(resources, ClientSettings.uris(address));
    try {
      client.setOptions(
          ClusterClientOptions.builder(ClientSettings.options(address, true))
              // A redirect may name a node that joined since the last refresh.
              .validateClusterNodeMembership(false)
              .topologyRefreshOptions(
                  ClusterTopologyRefreshOptions.builder()
                      .enableAllAdaptiveRefreshTriggers()
                      .adaptiveRefreshTriggersTimeout(BETWEEN_REFRESHES)
                      .enablePeriodicRefresh(Duration.ofSeconds(30))
                      .build())
              .build());
      return new ClusterLink(client.connect(ByteArrayCodec.INSTANCE), client);
    } catch (RuntimeException e) {
      client.shutdownAsync().join();
      throw e;
    }
  }

  @Override
  public RedisClusterAsyncCommands<byte[], byte[]> commands() {
    return connection.async();
  }

  @Override
  public List<RedisNode> primaries(Redis redis) {
    return connection.getPartitions().stream()
        .filter(node -> node.is(RedisClusterNode.NodeFlag.UPSTREAM) && !node.hasNoSlots())
        .map(node -> connect(redis, node))
        .sorted(Comparator.comparing(RedisNode::name))
        .toList();
  }

  private RedisNode connect(Redis redis, RedisClusterNode node) {
    var host = new Host(node.getUri().getHost(), node.getUri().getPort());
    // By host and port, as keys are routed: asking by node id would open a second connection.
    var routed = redis.await(connection.getConnectionAsync(host.name(), host.port()));
    return new RedisNode(redis, host.toString(), host, routed.async(), node::hasSlot);
  }

  @Override
  public void close() {
    if (client != null) {
      // Otherwise a refresh under way would, on its end, schedule the next ones for ever.
      client.setOptions(ClusterClientOptions.create());
      // First, or the client would close each node's connection twice.
      connection.close();
      client.shutdownAsync().join();
    }
  }
}
