package dev.prepage.runs;

import java.io.Serializable;

/**
 * How large the pieces of work are. They bound memory, and never change the pages.
 *
 * @param runBytes of entries that a reading task sorts at once, over all its listings
 * @param shardBytes of keys that a task holds, to within a factor of two
 * @param smallestTaskBytes of entries or keys that a task takes, once the reading is done
 * @param mostTasks into which a stage after the reading divides one listing
 * @param mostFiles that a task reads side by side
 */
public record Sizes(
    int runBytes, int shardBytes, long smallestTaskBytes, int mostTasks, int mostFiles)
    implements Serializable {
  /** For any number of workers. */
  public static final Sizes ON_A_CLUSTER = forTasks(Integer.MAX_VALUE);

  /** For a runner on which more tasks than workers would only cost time. */
  public static Sizes forTasks(int mostTasks) {
    return new Sizes(40 << 20, 4 << 20, 16 << 20, mostTasks, 128);
  }

  /** Enough tasks to keep a few workers evenly busy, and many more for a large bucket. */
  public long taskBytes(long totalBytes) {
    long wanted = Math.max(smallestTaskBytes, Math.min(totalBytes / 16, 16 * smallestTaskBytes));
    return Math.max(wanted, totalBytes / mostTasks + 1);
  }

  /** Of each of the files that a task reads side by side. Together they take a run's memory. */
  int windowBytes(int files) {
    return Math.max(1, runBytes / Math.max(1, files));
  }
}
