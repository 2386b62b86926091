package dev.prepage.store.source;

import dev.prepage.model.StoredEntry;

/** Takes what a reader finds, on the reader's thread. Whatever it throws ends the read. */
public interface EntrySink {
  void entry(StoredEntry entry);

  /** A key whose value cannot be an entry. It counts against the build's allowance of rejects. */
  void unreadable(String key, String cause);

  /** Counts something that the summary should mention. */
  void count(SourceEvent event);

  /** Advances toward {@link Scan#size}. */
  default void progress(long amount) {}
}
