package dev.prepage.store.redis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.prepage.model.PrepageException;
import io.lettuce.core.RedisCommandExecutionException;
import io.lettuce.core.api.StatefulRedisConnection;
import io.lettuce.core.cluster.api.StatefulRedisClusterConnection;
import io.lettuce.core.cluster.api.async.RedisClusterAsyncCommands;
import io.lettuce.core.codec.ByteArrayCodec;
import io.lettuce.core.output.NestedMultiOutput;
import io.lettuce.core.protocol.CommandType;
import io.lettuce.core.resource.ClientResources;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A connection to one server or to a cluster, whose failures come as clear messages. Thread-safe.
 */
public final class Redis implements AutoCloseable {
  private static final long MILLIS_BETWEEN_FLUSHES = 20;

  private final Link link;
  private final @Nullable RedisAddress address;
  private final AtomicBoolean closed = new AtomicBoolean();
  private volatile boolean autoFlush = true;

  private Redis(Link link, @Nullable RedisAddress address) {
    this.link = link;
    this.address = address;
  }

  /**
   * Connects to the server, to the cluster that it is part of, or to the primary that Sentinel
   * names. A lost connection is made again, and its unanswered commands are sent a second time.
   */
  public static Redis connect(RedisAddress address) {
    Redis server = open(address, threads -> ServerLink.open(address, true, threads));
    try {
      String mode = server.mode();
      if (mode.equals("sentinel")) {
        throw PrepageException.usage(
            address + " is a Sentinel: write redis-sentinel://HOST:PORT#PRIMARY");
      }
      if (!mode.equals("cluster")) {
        if (!address.usesSentinel() && address.uri().hosts().size() > 1) {
          throw PrepageException.usage(address + " is not a cluster: name one server");
        }
        return server;
      }
      Redis cluster = open(address, threads -> ClusterLink.open(address, threads));
      server.close();
      return cluster;
    } catch (RuntimeException e) {
      server.close();
      throw e;
    }
  }

  /**
   * Connects to one server process and never to another: it follows no redirect and does not
   * reconnect. A SCAN cursor means something to that process alone.
   */
  public static Redis connectOnce(RedisAddress address) {
    return open(address, threads -> ServerLink.open(address, false, threads));
  }

  /** Uses an application's own connection, which {@link #close} leaves open. */
  public static Redis over(StatefulRedisConnection<byte[], byte[]> connection) {
    return new Redis(new ServerLink(connection, "the server", null), null);
  }

  /** Uses an application's own cluster connection, which {@link #close} leaves open. */
  public static Redis over(StatefulRedisClusterConnection<byte[], byte[]> connection) {
    return new Redis(new ClusterLink(connection, null), null);
  }

  /** On a cluster, a command goes to the node that owns its key. */
  public RedisClusterAsyncCommands<byte[], byte[]> commands() {
    return link.commands();
  }

  /** Whether a command's keys must share a hash slot. */
  public boolean isCluster() {
    return link instanceof ClusterLink;
  }

  /** Whether one command may name these keys. A proxy may look like one server, and refuse. */
  public boolean takesTogether(List<byte[]> keys) {
    try {
      return !isCluster() && await(commands().exists(keys.toArray(byte[][]::new))) >= 0;
    } catch (PrepageException e) {
      if (errorCode(e).equals("CROSSSLOT")) {
        return false;
      }
      throw e;
    }
  }

  /** The nodes that serve keys, as the client last saw them, each with its connection made. */
  public List<RedisNode> primaries() {
    return link.primaries(this);
  }

  /**
   * Waits for a reply, sending whatever is buffered. An interrupted wait fails, and leaves the
   * thread interrupted.
   */
  public <T> T await(CompletionStage<T> reply) {
    CompletableFuture<T> future = reply.toCompletableFuture();
    try {
      // Again and again, because a cluster's redirect puts a command back into a buffer.
      while (!autoFlush && !future.isDone()) {
        flush();
        try {
          return future.get(MILLIS_BETWEEN_FLUSHES, MILLISECONDS);
        } catch (TimeoutException stillWaiting) {
          // The command's own timeout ends the loop.
        }
      }
      return future.get();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw explain(e);
    } catch (ExecutionException | CancellationException e) {
      throw explain(e);
    }
  }

  /** Says which Redis failed, how, and what to do. The cause is the failure less its wrappers. */
  public PrepageException explain(Throwable failure) {
    return RedisFailures.explain(address, failure);
  }

  /** The first word of the error reply behind the failure, such as {@code OOM}; else empty. */
  public static String errorCode(PrepageException failure) {
    return failure.getCause() instanceof RedisCommandExecutionException reply
        ? RedisFailures.codeOf(reply)
        : "";
  }

  /** Whether a connection was lost or could not be made, as when a server restarts. */
  public static boolean isConnectionFailure(PrepageException failure) {
    return failure instanceof RedisFailures.ConnectionFailure;
  }

  /**
   * With auto-flush off, commands stay buffered until {@link #flush} or {@link #await}. For a
   * connection that one thread has to itself, and that waits through {@code await}.
   */
  public void setAutoFlush(boolean autoFlush) {
    this.autoFlush = autoFlush;
    link.connection().setAutoFlushCommands(autoFlush);
  }

  /** Sends the buffered commands. */
  public void flush() {
    link.connection().flushCommands();
  }

  @Override
  public void close() {
    if (address != null && !closed.getAndSet(true)) {
      try {
        link.close();
      } finally {
        ClientThreads.release();
      }
    }
  }

  @Override
  public String toString() {
    return RedisFailures.nameOf(address);
  }

  private static Redis open(RedisAddress address, Function<ClientResources, Link> opener) {
    ClientResources threads = ClientThreads.acquire();
    try {
      return new Redis(opener.apply(threads), address);
    } catch (RuntimeException e) {
      ClientThreads.release();
      throw RedisFailures.explain(address, e);
    }
  }

  /** Asks with HELLO, which every ACL allows. */
  private String mode() {
    var fields = new NestedMultiOutput<>(ByteArrayCodec.INSTANCE);
    try {
      List<String> hello =
          await(commands().dispatch(CommandType.HELLO, fields)).stream()
              .map(part -> part instanceof byte[] text ? new String(text, UTF_8) : "")
              .toList();
      return hello.get(hello.indexOf("mode") + 1);
    } catch (PrepageException e) {
      if (errorCode(e).isEmpty()) {
        throw e;
      }
      // Proxies, and Redis before 6.2, refuse a bare HELLO.
      return primaries().get(0).info("server").getOrDefault("redis_mode", "standalone");
    }
  }
}
