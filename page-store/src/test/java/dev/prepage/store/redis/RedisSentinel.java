package dev.prepage.store.redis;

import io.lettuce.core.api.sync.RedisCommands;
import java.util.ArrayList;
import java.util.List;

/** A real primary, its replica, and a Sentinel that watches them. */
public final class RedisSentinel implements AutoCloseable {
  private static final String NAME = "main";

  private final RedisServer first = RedisServer.start();
  private final RedisServer second = RedisServer.start("replicaof 127.0.0.1 " + first.port());
  private final RedisServer sentinel;

  private RedisSentinel(List<String> config) {
    RedisCluster.awaitSync(second);
    var lines = new ArrayList<>(config);
    lines.add("sentinel monitor " + NAME + " 127.0.0.1 " + first.port() + " 1");
    sentinel = RedisServer.start(List.of("redis-server", "--sentinel"), () -> lines);
    Eventually.holds("Sentinel answers", () -> sentinel.sync().ping().equals("PONG"));
  }

  /** The arguments are lines of the Sentinel's configuration. */
  public static RedisSentinel start(String... config) {
    return new RedisSentinel(List.of(config));
  }

  public String uri() {
    return "redis-sentinel://127.0.0.1:" + sentinel.port() + "#" + NAME;
  }

  public RedisServer sentinel() {
    return sentinel;
  }

  /** The server that Sentinel names now. */
  public RedisServer primary() {
    Object port = sentinel.call("SENTINEL", "GET-MASTER-ADDR-BY-NAME", NAME).get(1);
    return port.equals(String.valueOf(first.port())) ? first : second;
  }

  public RedisCommands<String, String> sync() {
    return primary().sync();
  }

  /** Promotes the replica, once it has everything, and makes the old primary follow it. */
  public void failOver() {
    RedisServer old = primary();
    RedisServer next = old == first ? second : first;
    old.sync().waitForReplication(1, 30_000);
    Eventually.holds(
        "a failover starts", () -> !sentinel.call("SENTINEL", "FAILOVER", NAME).isEmpty());
    Eventually.holds("Sentinel names the replica", () -> primary() == next);
    // Sentinel would take these two steps itself, but only some ten seconds later.
    old.sync().replicaof("127.0.0.1", next.port());
    old.call("CLIENT", "KILL", "TYPE", "normal");
    RedisCluster.awaitSync(old);
  }

  @Override
  public void close() {
    List.of(sentinel, second, first).forEach(RedisServer::close);
  }
}
