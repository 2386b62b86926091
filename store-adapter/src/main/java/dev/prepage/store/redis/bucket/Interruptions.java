package dev.prepage.store.redis.bucket;

import dev.prepage.model.PrepageException;
import dev.prepage.store.redis.Redis;
import dev.prepage.store.source.BucketMovedException;
import java.util.Set;

/** Tells the failures of a resharding, a restart or a failover from those that will last. */
final class Interruptions {
  private static final Set<String> PASSING_ERRORS =
      Set.of("MOVED", "ASK", "TRYAGAIN", "CLUSTERDOWN", "LOADING", "MASTERDOWN");

  private Interruptions() {}

  /** For a Redis that was there when the read began. */
  static PrepageException classify(PrepageException failure) {
    boolean passing =
        PASSING_ERRORS.contains(Redis.errorCode(failure)) || Redis.isConnectionFailure(failure);
    return passing ? of(failure.getMessage()) : failure;
  }

  static BucketMovedException of(String what) {
    return new BucketMovedException(
        "the read could have missed keys, as Redis was resharding, restarting or failing over: "
            + what);
  }
}
