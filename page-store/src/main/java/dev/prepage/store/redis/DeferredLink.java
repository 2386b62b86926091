package dev.prepage.store.redis;

import dev.prepage.model.PrepageException;
import io.lettuce.core.RedisChannelHandler;
import io.lettuce.core.api.StatefulConnection;
import io.lettuce.core.cluster.api.async.RedisClusterAsyncCommands;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Connects when it is first used, and again if that failed or the client's owner has closed it. */
final class DeferredLink implements Link {
  private final Supplier<Redis> connect;
  private volatile @Nullable Redis connected;
  private boolean closed;

  DeferredLink(Supplier<Redis> connect) {
    this.connect = connect;
  }

  @Override
  public StatefulConnection<byte[], byte[]> connection() {
    return link().connection();
  }

  @Override
  public RedisClusterAsyncCommands<byte[], byte[]> commands() {
    return link().commands();
  }

  @Override
  public List<RedisNode> primaries(Redis redis) {
    return link().primaries(redis);
  }

  @Override
  public synchronized void close() {
    closed = true;
    if (connected != null) {
      connected.close();
    }
  }

  private Link link() {
    Redis redis = usable();
    return (redis == null ? connect() : redis).link();
  }

  private @Nullable Redis usable() {
    Redis redis = connected;
    return redis != null
            && redis.link().connection() instanceof RedisChannelHandler<?, ?> handler
            && handler.isClosed()
        ? null
        : redis;
  }

  private synchronized Redis connect() {
    if (closed) {
      throw PrepageException.failed("the connection to Redis has been closed");
    }
    Redis redis = usable();
    if (redis == null) {
      try {
        redis = connect.get();
      } catch (RuntimeException e) {
        throw RedisFailures.explain(null, e);
      }
      connected = redis;
    }
    return redis;
  }
}
