package dev.prepage.store.redis;

import dev.prepage.model.PrepageException;
import dev.prepage.store.address.StoreUri.Host;
import io.lettuce.core.cluster.api.async.RedisClusterAsyncCommands;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** A primary of a cluster, or the one server that is all there is. */
public final class RedisNode {
  private final Redis redis;
  private final String name;
  private final @Nullable Host clusterHost;
  private final RedisClusterAsyncCommands<byte[], byte[]> commands;
  private final IntPredicate slots;

  RedisNode(
      Redis redis,
      String name,
      @Nullable Host clusterHost,
      RedisClusterAsyncCommands<byte[], byte[]> commands,
      IntPredicate slots) {
    this.redis = redis;
    this.name = name;
    this.clusterHost = clusterHost;
    this.commands = commands;
    this.slots = slots;
  }

  /** What messages call it. */
  public String name() {
    return name;
  }

  /** Where it listens, if it is part of a cluster. */
  public Optional<Host> clusterHost() {
    return Optional.ofNullable(clusterHost);
  }

  /** The connection that {@link Redis#commands} routes over, so a WAIT here covers its writes. */
  public RedisClusterAsyncCommands<byte[], byte[]> commands() {
    return commands;
  }

  /** Whether it served the hash slot when the primaries were listed. */
  public boolean owns(int slot) {
    return slots.test(slot);
  }

  /**
   * The fields of one section of INFO. Managed services leave some out, and a proxy that lacks the
   * command has none.
   */
  public Map<String, String> info(String section) {
    var fields = new HashMap<String, String>();
    for (String line : infoText(section).lines().toList()) {
      int colon = line.indexOf(':');
      if (colon > 0) {
        fields.put(line.substring(0, colon), line.substring(colon + 1));
      }
    }
    return fields;
  }

  private String infoText(String section) {
    try {
      return redis.await(commands.info(section));
    } catch (PrepageException e) {
      // A state of the server, and an ACL that forbids it, have codes of their own.
      if (Redis.errorCode(e).equals("ERR")) {
        return "";
      }
      throw e;
    }
  }

  @Override
  public String toString() {
    return name;
  }
}
