package dev.prepage.store.source;

import dev.prepage.model.StoredEntry;

/** Takes what a reader finds, on the reader's thread. Whatever it throws ends the read. */
public interface EntrySink {
  /**
   * An entry without a key, such as a line of a file. The bytes are valid during the call only.
   *
   * @param position grows with the input order; {@link Scan#place} names it
   */
  void record(byte[] bytes, int offset, int length, long position);

  /**
   * Offers a line as a record, without saying where it ends: a sink that parses finds that anyway.
   * It may take only one valid JSON value within the size limit, with a line feed before the limit.
   *
   * @return where the next line starts, or -1 to have the record cut out as usual
   */
  default int line(byte[] bytes, int offset, int limit, long position) {
    return -1;
  }

  void entry(StoredEntry entry);

  /** A record that cannot even be cut out. */
  void unreadable(long position, String cause);

  /** A key whose value cannot be an entry. */
  void unreadable(String key, String cause);

  /** A record past the size limit, reported before the reader spends time on skipping it. */
  void tooLarge(long position);

  void count(SourceEvent event);

  /** Advances toward {@link Scan#size}. */
  default void progress(long amount) {}
}
