package dev.prepage.store.retry;

import dev.prepage.model.PrepageException;
import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Paces the attempts at one piece of work, with pauses that double. For one thread. */
public final class Retries {
  private final long longestPause;
  private long pause;
  private int attemptsLeft = Integer.MAX_VALUE;
  private long patience = Long.MAX_VALUE;
  private Consumer<PrepageException> listener = failure -> {};
  private boolean failedBefore;
  private long firstFailure;

  private Retries(Duration firstPause, Duration longestPause) {
    this.pause = firstPause.toNanos();
    this.longestPause = longestPause.toNanos();
  }

  public static Retries pausing(Duration first, Duration longest) {
    return new Retries(first, longest);
  }

  /** Gives up after so many attempts, the first included. */
  public Retries atMost(int attempts) {
    attemptsLeft = attempts;
    return this;
  }

  /** Gives up at a failure that comes this long after the first. */
  public Retries within(Duration time) {
    patience = time.toNanos();
    return this;
  }

  /** Hears of each failure that {@link #run} is about to follow with another attempt. */
  public Retries beforeEach(Consumer<PrepageException> retryListener) {
    listener = retryListener;
    return this;
  }

  /** Repeats the work after failures that may pass. Throws the last failure on giving up. */
  public <T> T run(Supplier<T> work, Predicate<PrepageException> mayPass) {
    while (true) {
      try {
        return work.get();
      } catch (PrepageException failure) {
        if (!mayPass.test(failure) || !allowsAnother()) {
          throw failure;
        }
        listener.accept(failure);
        if (!pause()) {
          throw failure;
        }
      }
    }
  }

  /** Notes a failure and pauses. Returns false if it is time to give up, or on an interrupt. */
  public boolean awaitNextAttempt() {
    return allowsAnother() && pause();
  }

  private boolean allowsAnother() {
    long now = System.nanoTime();
    firstFailure = failedBefore ? firstFailure : now;
    failedBefore = true;
    return --attemptsLeft > 0
        && now - firstFailure <= patience
        && !Thread.currentThread().isInterrupted();
  }

  private boolean pause() {
    try {
      // Chance keeps the threads that an overload turned away from coming back together.
      TimeUnit.NANOSECONDS.sleep(pause / 2 + ThreadLocalRandom.current().nextLong(pause + 1));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
    pause = Math.min(2 * pause, longestPause);
    return true;
  }
}
