package dev.prepage.store.pages;

import dev.prepage.model.PrepageException;
import dev.prepage.store.redis.Redis;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;

/** Carries work through the troubles that pass. */
final class Attempts {
  private static final Duration PATIENCE = Duration.ofSeconds(10);
  private static final Duration PAUSE = Duration.ofMillis(50);

  private static final Set<String> PASSING = Set.of("TRYAGAIN", "CLUSTERDOWN", "LOADING");

  private Attempts() {}

  /** Repeats work that is safe to repeat while a slot moves, or a node takes over or starts. */
  static <T> T patiently(Supplier<T> work) {
    long start = System.nanoTime();
    while (true) {
      try {
        return work.get();
      } catch (PrepageException e) {
        if (!PASSING.contains(Redis.errorCode(e))
            || System.nanoTime() - start > PATIENCE.toNanos()) {
          throw e;
        }
        LockSupport.parkNanos(PAUSE.toNanos());
      }
    }
  }

  /** Runs work that a cancelled build must still do, and leaves the thread interrupted. */
  static <T> T despiteInterrupt(Supplier<T> work) {
    boolean interrupted = Thread.interrupted();
    try {
      return work.get();
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
