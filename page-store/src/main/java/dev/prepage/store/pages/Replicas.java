package dev.prepage.store.pages;

import static io.lettuce.core.ScriptOutputType.INTEGER;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.prepage.model.PrepageException;
import dev.prepage.store.redis.Attempts;
import dev.prepage.store.redis.Redis;
import dev.prepage.store.redis.RedisNode;
import io.lettuce.core.cluster.SlotHash;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Waits for replicas, where there are some and the server allows WAIT. */
final class Replicas {
  /** WAIT blocks a connection that renews the leases of a whole job, so it waits in short turns. */
  private static final long TURN_MILLIS = 50;

  /** A write that leaves nothing behind. The first UNLINK lets a full Redis take the SET. */
  private static final String PROBE =
      "redis.call('UNLINK', KEYS[1]) redis.call('SET', KEYS[1], '')"
          + " return redis.call('UNLINK', KEYS[1])";

  private final Redis redis;
  private final Duration patience;
  private boolean found;
  private boolean waitRefused;
  private boolean infoRefused;

  Replicas(Redis redis, Waits waits) {
    this.patience = waits.forReplicas();
    this.redis = redis;
  }

  /** Returns once the replicas have what this connection wrote. */
  void awaitOwnWrites() {
    redis.primaries().forEach(this::await);
  }

  /** Whether a wait so far found a replica to wait for. */
  boolean wereFound() {
    return found;
  }

  /**
   * Returns once the replicas have what any connection wrote. WAIT covers only its own connection's
   * writes, but replication keeps their order, so one more write on each primary covers the rest.
   */
  void awaitEverythingWritten(ListingKeys keys, String generation) {
    for (RedisNode primary : redis.primaries()) {
      if (online(primary) > 0) {
        byte[] probe = probeOn(primary, keys, generation);
        Attempts.patiently(
            () -> redis.await(redis.commands().<Long>eval(PROBE, INTEGER, new byte[][] {probe})));
        await(primary);
      }
    }
  }

  /** What to tell the user if replicas could not be waited for. */
  Optional<String> warning() {
    if (infoRefused) {
      return Optional.of(
          "Redis does not answer INFO, so Prepage cannot see its memory, its evictions or its replicas, and a failover could lose pages just published");
    }
    return waitRefused
        ? Optional.of(
            "Redis has replicas but refuses WAIT, so a failover could lose pages just published:"
                + " allow WAIT for this user")
        : Optional.empty();
  }

  private static byte[] probeOn(RedisNode primary, ListingKeys keys, String generation) {
    return IntStream.iterate(0, number -> number + 1)
        .mapToObj(number -> keys.probe(generation, number).getBytes(UTF_8))
        .filter(key -> primary.owns(SlotHash.getSlot(key)))
        .findFirst()
        .orElseThrow();
  }

  void await(RedisNode primary) {
    long start = System.nanoTime();
    // Counted afresh each turn: a replica that has gone away is not waited for.
    for (int wanted = online(primary); wanted > 0; wanted = online(primary)) {
      found = true;
      long confirmed;
      try {
        confirmed = redis.await(primary.commands().waitForReplication(wanted, TURN_MILLIS));
      } catch (PrepageException e) {
        if (Redis.errorCode(e).equals("NOPERM") || e.getMessage().contains("unknown command")) {
          waitRefused = true;
          return;
        }
        throw e;
      }
      if (confirmed >= wanted) {
        return;
      }
      if (System.nanoTime() - start > patience.toNanos()) {
        throw PrepageException.failed(
            "only "
                + confirmed
                + " of the "
                + wanted
                + " replicas of Redis at "
                + primary.name()
                + " confirmed the writes within "
                + patience.toSeconds()
                + " s, so a failover could lose them: check the replicas");
      }
    }
  }

  private int online(RedisNode primary) {
    Map<String, String> replication = primary.info("replication");
    infoRefused |= replication.isEmpty();
    return (int)
        replication.values().stream().filter(replica -> replica.contains("state=online")).count();
  }
}
