package dev.prepage.steps;

import java.io.Serializable;

/**
 * One stage of a pipeline. It is called once per task, with all that was sent to that task, and on
 * several threads at once.
 */
@FunctionalInterface
public interface Step<I, O> extends Serializable {
  /** Sends a message to a task of the next step. Tasks are numbered within each listing. */
  @FunctionalInterface
  interface Next<O> {
    void send(int listing, int task, O message);

    /** Sends to the one task that gathers a listing's results. */
    default void gather(int listing, O message) {
      send(listing, 0, message);
    }
  }

  void run(Iterable<I> messages, Next<O> next);
}
