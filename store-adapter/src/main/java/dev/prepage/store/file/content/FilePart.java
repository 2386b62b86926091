package dev.prepage.store.file.content;

import java.io.Serializable;

/** A file's bytes from {@code start} up to {@code end}. A compressed file is always one part. */
public record FilePart(ListedFile file, long start, long end) implements Serializable {
  public static FilePart whole(ListedFile file) {
    return new FilePart(file, 0, file.size());
  }

  public boolean endsFile() {
    return end == file.size();
  }
}
