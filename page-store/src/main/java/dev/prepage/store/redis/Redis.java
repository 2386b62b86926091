package dev.prepage.store.redis;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.prepage.model.PrepageException;
import io.lettuce.core.RedisCommandExecutionException;
import io.lettuce.core.StatefulRedisConnectionImpl;
import io.lettuce.core.api.StatefulRedisConnection;
import io.lettuce.core.cluster.api.StatefulRedisClusterConnection;
import io.lettuce.core.cluster.api.async.RedisClusterAsyncCommands;
import io.lettuce.core.resource.ClientResources;
import java.time.Duration;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.Supplier;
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
      if (address.database() != 0) {
        throw PrepageException.usage(
            address
                + " is a cluster, of which Prepage uses only database 0: leave out /"
                + address.database());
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

  /** Connects at the first command, which waits for that. A failure is that command's alone. */
  public static Redis whenNeeded(Supplier<Redis> connect) {
    return new Redis(new DeferredLink(connect), null);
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

  /** How long a command may go unanswered. */
  public Duration timeout() {
    return link.connection().getTimeout();
  }

  /** Whether a command's keys must share a hash slot. */
  public boolean isCluster() {
    return link.connection() instanceof StatefulRedisClusterConnection;
  }

  /** The bytes that each primary may hold, if the URI states them. */
  public OptionalLong statedRoom() {
    return address == null ? OptionalLong.empty() : address.room();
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

  /** The code of the error reply behind the failure, such as {@code OOM}; else empty. */
  public static String errorCode(PrepageException failure) {
    return failure.getCause() instanceof RedisCommandExecutionException reply
        ? RedisFailures.codeOf(reply)
        : "";
  }

  /**
   * Whether a command was refused for naming keys of several slots. A service that looks like one
   * server may do so, and for some commands only: the caller then sends that one key by key.
   */
  public static boolean wantsOneSlot(PrepageException failure) {
    return errorCode(failure).equals("CROSSSLOT");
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
    if (!closed.getAndSet(true)) {
      try {
        link.close();
      } finally {
        if (address != null) {
          ClientThreads.release();
        }
      }
    }
  }

  @Override
  public String toString() {
    return RedisFailures.nameOf(address);
  }

  Link link() {
    return link;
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

  /** A server says it in the handshake, whatever the ACL. A proxy may not say it at all. */
  private String mode() {
    if (link.connection() instanceof StatefulRedisConnectionImpl<?, ?> server
        && server.getConnectionState().getMode() != null) {
      return server.getConnectionState().getMode();
    }
    return primaries().get(0).info("server").getOrDefault("redis_mode", "standalone");
  }
}
