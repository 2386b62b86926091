package dev.prepage.store.riak;

import dev.prepage.store.source.Partition;
import dev.prepage.store.source.Scan;
import java.util.List;

/** Partitions, and how many keys they are expected to hold; 0 if that is unknown. */
record CountedScan(List<Partition> partitions, long size, Runnable whenComplete) implements Scan {
  CountedScan(List<Partition> partitions, long size) {
    this(partitions, size, () -> {});
  }

  @Override
  public void confirmComplete() {
    whenComplete.run();
  }
}
