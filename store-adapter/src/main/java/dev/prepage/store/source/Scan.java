package dev.prepage.store.source;

import java.util.List;

/** One complete read of a bucket. It stays on the launcher; its partitions travel to workers. */
@FunctionalInterface
public interface Scan {
  /** Every entry is in exactly one of these. Files come in input order. May be empty. */
  List<Partition> partitions();

  /**
   * Called when every partition has been read.
   *
   * @throws BucketMovedException if the store changed so that the read may have missed entries
   */
  default void confirmComplete() {}

  /**
   * Names a position that a partition gave to its sink, such as {@code posts.jsonl:12}. Cheapest
   * when asked in ascending order.
   */
  default String place(int partition, long position) {
    return partitions().get(partition).name() + ", entry " + position;
  }

  /** How many files in the given folders are not JSON by their names. */
  default long skippedFiles() {
    return 0;
  }

  /** The bytes to read, which readers report to {@link EntrySink#progress}; 0 if unknown. */
  default long size() {
    return 0;
  }
}
