package dev.prepage.store.file.pipe;

import java.io.IOException;
import java.nio.file.Path;

/** Input that is not a file. It is copied into one, to be read in parts and more than once. */
public interface Pipe {
  /** What messages call it. */
  String name();

  /** Returns only if the input is whole. The file exists, and is empty. */
  void copyTo(Path file) throws IOException, InterruptedException;
}
