package dev.prepage.store.redis;

import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisConnectionException;
import io.lettuce.core.RedisURI;
import io.lettuce.core.api.StatefulRedisConnection;
import io.lettuce.core.cluster.api.async.RedisClusterAsyncCommands;
import io.lettuce.core.codec.ByteArrayCodec;
import io.lettuce.core.resource.ClientResources;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One server, named directly or by Sentinel. */
record ServerLink(
    StatefulRedisConnection<byte[], byte[]> connection, String name, @Nullable RedisClient client)
    implements Link {

  static ServerLink open(RedisAddress address, boolean reconnect, ClientResources resources) {
    RedisClient client = new AsyncOnlyClient(resources);
    try {
      client.setOptions(ClientSettings.options(address, reconnect));
      String name =
          address.usesSentinel()
              ? String.valueOf(address.uri().fragment())
              : address.uri().hosts().get(0).toString();
      return new ServerLink(firstToAnswer(client, ClientSettings.uris(address)), name, client);
    } catch (RuntimeException e) {
      client.shutdownAsync().join();
      throw e;
    }
  }

  private static StatefulRedisConnection<byte[], byte[]> firstToAnswer(
      RedisClient client, List<RedisURI> uris) {
    for (Iterator<RedisURI> rest = uris.iterator(); ; ) {
      try {
        return client.connect(ByteArrayCodec.INSTANCE, rest.next());
      } catch (RedisConnectionException e) {
        if (!rest.hasNext()) {
          throw e;
        }
      }
    }
  }

  @Override
  public RedisClusterAsyncCommands<byte[], byte[]> commands() {
    return connection.async();
  }

  @Override
  public List<RedisNode> primaries(Redis redis) {
    return List.of(new RedisNode(redis, name, null, commands(), slot -> true));
  }

  @Override
  public void close() {
    if (client != null) {
      client.shutdownAsync().join();
    }
  }
}
