package dev.prepage.store.redis;

import io.lettuce.core.api.StatefulConnection;
import io.lettuce.core.cluster.api.async.RedisClusterAsyncCommands;
import java.util.List;

/** What differs between a connection to one server and one to a cluster. */
sealed interface Link permits ServerLink, ClusterLink, DeferredLink {
  StatefulConnection<byte[], byte[]> connection();

  RedisClusterAsyncCommands<byte[], byte[]> commands();

  List<RedisNode> primaries(Redis redis);

  /** Ends the client, if it is ours. */
  void close();
}
