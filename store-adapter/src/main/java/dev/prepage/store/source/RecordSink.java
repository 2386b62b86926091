package dev.prepage.store.source;

import dev.prepage.model.Limits;

/**
 * The sink of a build, as the readers of files see it: it takes entries without keys from the
 * reader's own buffer. A position grows with the input order, and {@link Scan#place} names it.
 */
public interface RecordSink extends EntrySink {
  /** The sink itself, or else one that copies each record into it. */
  static RecordSink of(EntrySink sink) {
    return sink instanceof RecordSink records ? records : new CopyingSink(sink);
  }

  /** The bytes are valid during the call only. */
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

  /** A record that cannot even be cut out. */
  void unreadable(long position, String cause);

  /** A record past the size limit, reported before the reader spends time on skipping it. */
  default void tooLarge(long position) {
    unreadable(position, Limits.ENTRY_TOO_LARGE);
  }
}
