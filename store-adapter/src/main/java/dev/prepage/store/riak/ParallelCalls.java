package dev.prepage.store.riak;

import dev.prepage.model.PrepageException;
import java.util.ArrayDeque;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** Runs many small requests side by side, since a Riak connection serves one at a time. */
final class ParallelCalls implements AutoCloseable {
  private static final int THREADS = 16;

  /** Bounds the results that wait in memory for a slower one before them. */
  private static final int WINDOW = 2 * THREADS;

  private final ExecutorService threads =
      Executors.newFixedThreadPool(
          THREADS,
          task -> {
            var thread = new Thread(task, "prepage-riak");
            thread.setDaemon(true);
            return thread;
          });

  /** Gives each input and its result to the consumer, in order and on the calling thread. */
  <I, R> void run(List<I> inputs, Function<I, R> call, BiConsumer<I, R> results) {
    var running = new ArrayDeque<Future<R>>();
    int started = 0;
    for (I input : inputs) {
      while (started < inputs.size() && running.size() < WINDOW) {
        I next = inputs.get(started++);
        running.add(threads.submit(() -> call.apply(next)));
      }
      results.accept(input, await(running.remove()));
    }
  }

  private static <R> R await(Future<R> result) {
    try {
      return result.get();
    } catch (InterruptedException e) {
      throw RiakClient.interrupted();
    } catch (ExecutionException e) {
      if (e.getCause() instanceof PrepageException explained) {
        throw explained;
      }
      throw PrepageException.failed("a request to Riak failed: " + e.getCause(), e);
    }
  }

  @Override
  public void close() {
    threads.shutdownNow();
  }
}
