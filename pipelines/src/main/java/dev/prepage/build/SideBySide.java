package dev.prepage.build;

import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Runs one step for many listings at once, so that they wait for Redis together. */
final class SideBySide {
  private static final int MOST_THREADS = 32;

  private SideBySide() {}

  /**
   * Returns or throws only once every call has ended. An interrupt reaches all calls, and leaves
   * this thread interrupted.
   */
  static <T> void forEach(List<T> subjects, Consumer<T> step) {
    if (subjects.size() <= 1) {
      subjects.forEach(step);
      return;
    }
    var calls =
        subjects.stream().map(one -> new FutureTask<>(() -> step.accept(one), one)).toList();
    Queue<Runnable> waiting = new ConcurrentLinkedQueue<>(calls);
    boolean interruptedBefore = Thread.currentThread().isInterrupted();
    Runnable work =
        () -> {
          if (interruptedBefore) {
            Thread.currentThread().interrupt();
          }
          Stream.generate(waiting::poll).takeWhile(Objects::nonNull).forEach(Runnable::run);
        };
    List<Thread> threads =
        Stream.generate(() -> new Thread(work, "prepage-listing"))
            .limit(Math.min(calls.size(), MOST_THREADS))
            .toList();
    threads.forEach(Thread::start);
    awaitAll(threads);
    calls.forEach(SideBySide::rethrow);
  }

  private static void awaitAll(List<Thread> threads) {
    boolean interrupted = false;
    for (Thread thread : threads) {
      while (thread.isAlive()) {
        try {
          thread.join();
        } catch (InterruptedException e) {
          interrupted = true;
          threads.forEach(Thread::interrupt);
        }
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private static void rethrow(Future<?> ended) {
    try {
      ended.get();
    } catch (ExecutionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw (RuntimeException) e.getCause();
    } catch (InterruptedException e) {
      throw new IllegalStateException("an ended task does not wait", e);
    }
  }
}
