package dev.prepage.runner;

/**
 * The tasks of a pipeline's main stage, by which a runner can choose its threads.
 *
 * @param mostBytes of entries that one of them handles
 */
public record Tasks(int count, long mostBytes) {
  /** Tasks that may each need all of a worker's memory. */
  public static Tasks large(int count) {
    return new Tasks(count, Long.MAX_VALUE);
  }
}
