package dev.prepage.store.source;

import dev.prepage.model.EntryTraits;
import java.nio.file.Path;
import java.util.Set;

/**
 * A bucket that can be read, again and again. It lives on the launcher and holds no connection
 * between calls. Every failure is a {@link dev.prepage.model.PrepageException}.
 */
public interface Source {
  /** What the entries have besides a value. May ask the store. */
  EntryTraits traits();

  /** Lists the partitions, to begin one complete read. The caller closes the scan. */
  Scan scan();

  /**
   * Names what is read, alike in every build, so that a summary can say when a listing's source has
   * changed. It is printed and stored, so it holds no password.
   */
  default String description() {
    return getClass().getSimpleName();
  }

  /** Whether a read gives the entries as they are now, and not as an export once found them. */
  default boolean isStore() {
    return true;
  }

  /** Whether a file of this name is or would be read, so that output can be kept out of it. */
  default boolean reads(Path file) {
    return false;
  }

  /**
   * The same source, for a build that uses only these members of each entry. It may leave out
   * others that it could not give as JSON.
   */
  default Source usingOnly(Set<String> members) {
    return this;
  }

  /** The same source, for the scans of one build. */
  default Source within(Workplace workplace) {
    return this;
  }
}
