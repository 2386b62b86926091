package dev.prepage.store.source;

/** Reads one partition, on one thread. It gives every entry once, or throws. */
public interface PartitionReader extends AutoCloseable {
  /**
   * Gives the next batch, which may be empty, to the sink. Returns soon enough for a cancelled
   * build to stop between calls.
   *
   * @return whether there may be more
   */
  boolean readBatch(EntrySink sink);

  @Override
  default void close() {}
}
