package dev.prepage.plan;

import dev.prepage.temp.Pieces;
import java.io.Serializable;

/**
 * How large the pieces of work are. They bound memory, and never change the pages.
 *
 * @param runBytes of entries that a reading task sorts at once, over all its listings
 * @param pieceBytes of a run's entries that are removed at once, when their pages are written; must
 *     be {@link Pieces#WHOLE} where a task can run twice
 * @param shardBytes of keys that a task holds, to within a factor of two
 * @param smallestRangeBytes of entries that a writing task merges
 * @param mostTasks into which a step after the reading divides one listing
 * @param heldBytes of temp files that stay on the heap; must be 0 unless all tasks share one JVM
 */
public record Sizes(
    int runBytes,
    long pieceBytes,
    int shardBytes,
    long smallestRangeBytes,
    int mostTasks,
    long heldBytes)
    implements Serializable {
  private static final int RUN_BYTES = 40 << 20;
  private static final int PIECE_BYTES = 1 << 20;
  private static final int SHARD_BYTES = 4 << 20;
  private static final int RANGE_BYTES = 16 << 20;

  /** For any number of workers, whose tasks may be retried. */
  public static final Sizes ON_A_CLUSTER =
      new Sizes(RUN_BYTES, Pieces.WHOLE, SHARD_BYTES, RANGE_BYTES, Integer.MAX_VALUE, 0);

  /**
   * For the direct runner, which runs each task once and charges several milliseconds for it. Small
   * files pay only in a local folder: removing them frees memory as fast as Redis takes it.
   */
  public static Sizes inOneJvm(int workers, boolean localFolder, long heldBytes) {
    return new Sizes(
        RUN_BYTES,
        localFolder ? PIECE_BYTES : Pieces.WHOLE,
        SHARD_BYTES,
        RANGE_BYTES,
        workers,
        heldBytes);
  }

  /** None for a bucket that is known not to fit: holding a part of it would gain little. */
  public long heldBytesFor(long bucketBytes) {
    return bucketBytes > heldBytes ? 0 : heldBytes;
  }

  /** Enough ranges to keep a few workers evenly busy, and many more for a large bucket. */
  long rangeBytes(long totalBytes) {
    long wanted = Math.max(smallestRangeBytes, Math.min(totalBytes / 16, 16 * smallestRangeBytes));
    return Math.max(wanted, totalBytes / mostTasks + 1);
  }
}
