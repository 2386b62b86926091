package dev.prepage.store.file.content;

import dev.prepage.model.PrepageException;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Turns offsets into lines and columns after the read, so that reading need not count them. Offsets
 * asked for in ascending order cost one pass over their file.
 */
public final class LineCounter implements AutoCloseable {
  /** Both count from 1, and a column counts characters. */
  public record LineAndColumn(long line, long column) {}

  private @Nullable Pass pass;

  /** Empty if the file can no longer be read as it was. */
  public synchronized Optional<LineAndColumn> find(ListedFile file, long offset) {
    try {
      if (pass == null || !pass.file.equals(file) || offset < pass.position) {
        close();
        file.checkUnchanged();
        pass = new Pass(file);
      }
      pass.advanceTo(offset);
      return Optional.of(new LineAndColumn(pass.line, pass.column));
    } catch (IOException | PrepageException e) {
      close();
      return Optional.empty();
    }
  }

  @Override
  public synchronized void close() {
    if (pass != null) {
      pass.content.close();
      pass = null;
    }
  }

  private static final class Pass {
    private final ListedFile file;
    private final Content content;
    private final Window window = new Window();
    private long position;
    private long line = 1;
    private long column = 1;

    Pass(ListedFile file) throws IOException {
      this.file = file;
      this.content = Content.open(FilePart.whole(file));
      window.reset(content, 0);
    }

    void advanceTo(long offset) throws IOException {
      countUpTo(Math.min(offset, window.end()));
      while (position < offset && !window.atEnd()) {
        window.fill(position);
        countUpTo(Math.min(offset, window.end()));
      }
    }

    private void countUpTo(long offset) {
      byte[] bytes = window.bytes();
      int to = window.indexOf(offset);
      int from = window.indexOf(position);
      for (int end; (end = ByteSearch.newline(bytes, from, to)) < to; from = end + 1) {
        line++;
        column = 1;
      }
      for (int i = from; i < to; i++) {
        boolean continues = (bytes[i] & 0xc0) == 0x80;
        column += continues || (column == 1 && window.hasByteOrderMark(i)) ? 0 : 1;
      }
      position = offset;
    }
  }
}
