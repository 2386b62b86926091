package dev.prepage.store.file.content;

import java.io.IOException;
import java.io.Serializable;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A way in which a file holds entries. It travels to workers with the file. */
public interface Format extends Serializable {
  /**
   * Starts to read a part. A record's position is the window's first position plus the record's
   * offset in the part, or plus its line if {@link #countsLines}.
   *
   * @param window holds the first bytes of the part, uncompressed
   */
  RecordReader open(FilePart part, Window window) throws IOException;

  default boolean countsLines() {
    return false;
  }

  /** Whether reading costs about as much as sorting, and so repays a thread of its own. */
  default boolean isSlowToRead() {
    return false;
  }

  /**
   * An option that a file seems to need, as its entries lack a field.
   *
   * @param field the name of a member; null if any entry would do
   */
  default Optional<String> advice(ListedFile file, @Nullable String field) {
    return Optional.empty();
  }

  /** Where in these bytes, from the middle of a file, a part can start; -1 if nowhere. */
  default int partStartIn(byte[] bytes) {
    return -1;
  }
}
