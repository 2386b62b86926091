package dev.prepage.store.redis;

import dev.prepage.store.retry.Retries;
import java.time.Duration;
import java.util.Set;
import java.util.function.Supplier;

/** Carries work through the troubles that pass. */
public final class Attempts {
  private static final Duration PATIENCE = Duration.ofSeconds(10);
  private static final Duration PAUSE = Duration.ofMillis(50);

  private static final Set<String> PASSING = Set.of("TRYAGAIN", "CLUSTERDOWN", "LOADING");

  private Attempts() {}

  /** Repeats work that is safe to repeat while a slot moves, or a node takes over or starts. */
  public static <T> T patiently(Supplier<T> work) {
    return Retries.pausing(PAUSE, PAUSE)
        .within(PATIENCE)
        .run(work, failure -> PASSING.contains(Redis.errorCode(failure)));
  }

  /** Runs work that a cancelled build must still do, and leaves the thread interrupted. */
  public static <T> T despiteInterrupt(Supplier<T> work) {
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
