package dev.prepage.load;

import dev.prepage.model.IoFailures;
import dev.prepage.model.PrepageException;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The file that takes the keys a load draws, one a line. */
public final class KeysFile implements AutoCloseable {
  private final Path path;
  private final Writer out;

  /** Refuses a file with content: it may be the only record of an earlier load's keys. */
  public KeysFile(Path path) {
    this.path = path;
    try {
      if (Files.isRegularFile(path) && Files.size(path) > 0) {
        throw PrepageException.usage(
            "--keys-out " + path + " exists: remove it, or name another file");
      }
      out = Files.newBufferedWriter(path);
    } catch (IOException e) {
      throw cannotWrite(e);
    }
  }

  /** Writes through, so that a load that is killed has listed what it stored. */
  public void append(List<String> keys) {
    try {
      for (String key : keys) {
        out.append(key).append('\n');
      }
      out.flush();
    } catch (IOException e) {
      throw cannotWrite(e);
    }
  }

  @Override
  public void close() {
    try {
      out.close();
    } catch (IOException e) {
      throw cannotWrite(e);
    }
  }

  private PrepageException cannotWrite(IOException e) {
    return IoFailures.cannot("write --keys-out " + path, e);
  }
}
