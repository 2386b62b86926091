package dev.prepage.steps;

import dev.prepage.model.PrepageException;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongConsumer;

/**
 * Lets the launcher follow and stop the tasks of one pipeline that run in its own JVM. A runner
 * gives up on a failed pipeline without waiting for them, and they must not write on while the
 * launcher cleans up. In any other JVM a supervisor only keeps failures from being retried.
 */
public final class Supervisor implements Serializable, AutoCloseable {
  private static final long serialVersionUID = 1;
  private static final UUID THIS_JVM = UUID.randomUUID();

  /**
   * Runners hand tasks a serialized copy of a supervisor, which finds the original's state here.
   */
  private static final Map<UUID, Supervised> OPEN = new ConcurrentHashMap<>();

  private record Supervised(LongConsumer progress, Map<Thread, Integer> running) {}

  private final UUID launcher = THIS_JVM;
  private final UUID id = UUID.randomUUID();

  /** The listener may throw to stop the task that reports. */
  public Supervisor(LongConsumer progress) {
    OPEN.put(id, new Supervised(progress, new HashMap<>()));
  }

  /** Reports progress, and throws if the task should stop. */
  public void advance(long amount) {
    if (launcher.equals(THIS_JVM)) {
      state().progress.accept(amount);
    }
  }

  /** Runs a task so that {@link #close} can stop it. A runner may nest one task in another. */
  public void over(Runnable task) {
    if (!launcher.equals(THIS_JVM)) {
      try {
        task.run();
      } catch (PrepageException e) {
        throw new FinalFailure(e);
      }
      return;
    }
    Map<Thread, Integer> running = state().running;
    try {
      synchronized (running) {
        running.merge(Thread.currentThread(), 1, Integer::sum);
      }
      advance(0);
      task.run();
    } finally {
      synchronized (running) {
        running.computeIfPresent(
            Thread.currentThread(), (thread, depth) -> depth == 1 ? null : depth - 1);
        running.notifyAll();
      }
    }
  }

  /** Stops the tasks that run, waits for them, and lets no other start. */
  @Override
  public void close() {
    Supervised state = OPEN.remove(id);
    if (state == null) {
      return;
    }
    boolean interrupted = false;
    synchronized (state.running) {
      state.running.keySet().forEach(Thread::interrupt);
      while (!state.running.isEmpty()) {
        try {
          state.running.wait();
        } catch (InterruptedException e) {
          interrupted = true;
        }
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private Supervised state() {
    Supervised state = OPEN.get(id);
    if (state == null) {
      throw PrepageException.failed("the build was stopped");
    }
    return state;
  }
}
