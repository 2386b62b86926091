package dev.prepage.steps;

import dev.prepage.model.PrepageException;
import java.io.Serializable;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongConsumer;

/**
 * Lets the launcher follow and stop the tasks of one pipeline that run in its own JVM. A runner
 * gives up on a failed pipeline without waiting for them, and they must not write on while the
 * launcher cleans up. In any other JVM a watch does nothing.
 */
public final class Watch implements Serializable, AutoCloseable {
  private static final long serialVersionUID = 1;
  private static final UUID THIS_JVM = UUID.randomUUID();
  private static final Map<UUID, Tasks> OPEN = new ConcurrentHashMap<>();

  private record Tasks(
      LongConsumer progress,
      Set<Thread> running,
      AtomicInteger resultsOwed,
      CompletableFuture<Void> delivered) {}

  private final UUID launcher = THIS_JVM;
  private final UUID id = UUID.randomUUID();
  private final Packing packing;

  public Watch(LongConsumer progress, Packing packing) {
    this.packing = packing;
    OPEN.put(
        id, new Tasks(progress, new HashSet<>(), new AtomicInteger(), new CompletableFuture<>()));
  }

  Packing packing() {
    return packing;
  }

  /** Reports progress, and throws if the task should stop. */
  public void advance(long amount) {
    if (launcher.equals(THIS_JVM)) {
      tasks().progress.accept(amount);
    }
  }

  /** Declares that the pipeline has nothing left to do once it has saved this many results. */
  public void expectResults(int count) {
    tasks().resultsOwed.set(count);
  }

  public void resultSaved() {
    if (launcher.equals(THIS_JVM) && tasks().resultsOwed.decrementAndGet() == 0) {
      tasks().delivered.complete(null);
    }
  }

  /** Completes with the last expected result, and never if none was expected. */
  public CompletableFuture<Void> delivered() {
    return tasks().delivered;
  }

  /** Runs a task so that {@link #close} can stop it. */
  public void over(Runnable task) {
    if (!launcher.equals(THIS_JVM)) {
      try {
        task.run();
      } catch (PrepageException e) {
        throw new FinalFailure(e);
      }
      return;
    }
    Set<Thread> running = tasks().running;
    try {
      synchronized (running) {
        running.add(Thread.currentThread());
      }
      advance(0);
      task.run();
    } finally {
      synchronized (running) {
        running.remove(Thread.currentThread());
        running.notifyAll();
      }
    }
  }

  /** Stops the tasks that run, waits for them, and lets no other start. */
  @Override
  public void close() {
    Tasks tasks = OPEN.remove(id);
    if (tasks == null) {
      return;
    }
    boolean interrupted = false;
    synchronized (tasks.running) {
      tasks.running.forEach(Thread::interrupt);
      while (!tasks.running.isEmpty()) {
        try {
          tasks.running.wait();
        } catch (InterruptedException e) {
          interrupted = true;
        }
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private Tasks tasks() {
    Tasks tasks = OPEN.get(id);
    if (tasks == null) {
      throw PrepageException.failed("the build was stopped");
    }
    return tasks;
  }
}
