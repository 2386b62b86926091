package dev.prepage.store.source;

import dev.prepage.model.EntryTraits;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One complete read of a bucket. It stays on the launcher; its partitions travel to workers. */
@FunctionalInterface
public interface Scan extends AutoCloseable {
  /** Every entry is in exactly one of these. Files come in input order. May be empty. */
  List<Partition> partitions();

  /**
   * Called when every partition has been read.
   *
   * @throws BucketMovedException if the store changed so that the read may have missed entries
   */
  default void confirmComplete() {}

  /** Why a complete read gave no entry, if there is more to say than that the name may be wrong. */
  default Optional<String> whyEmpty() {
    return Optional.empty();
  }

  /** What the entries turned out to have, where that is less than {@link Source#traits} allowed. */
  default Optional<EntryTraits> traits() {
    return Optional.empty();
  }

  /**
   * Names a position that a partition gave to a {@link RecordSink}, such as {@code posts.jsonl:12}.
   * Cheapest when asked in ascending order.
   */
  default String place(int partition, long position) {
    return partitions().get(partition).name() + ", entry " + position;
  }

  /** Why the record at that position is unreadable, with any column counted as in its place. */
  default String cause(int partition, long position, String cause) {
    return cause;
  }

  /** An option that the input seems to need, asked when its entries lack this field. */
  default Optional<String> advice(String field) {
    return Optional.empty();
  }

  /** What the scan itself met, to add to what the readers count. */
  default Map<SourceEvent, Long> events() {
    return Map.of();
  }

  /** The amount to read, which readers report to {@link EntrySink#progress}; 0 if unknown. */
  default long size() {
    return 0;
  }

  /** When the newest part of an export was written. Empty for what is read as it is now. */
  default Optional<Instant> writtenAt() {
    return Optional.empty();
  }

  /** Called once the partitions and places are no longer needed. */
  @Override
  default void close() {}
}
