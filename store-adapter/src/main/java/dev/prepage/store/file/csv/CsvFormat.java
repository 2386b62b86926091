package dev.prepage.store.file.csv;

import dev.prepage.store.file.content.FilePart;
import dev.prepage.store.file.content.Format;
import dev.prepage.store.file.content.RecordReader;
import dev.prepage.store.file.content.Window;
import org.jspecify.annotations.Nullable;

/**
 * A table of text, whose header names the fields. What is not given is found from the first rows.
 *
 * @param usualSeparator the one that the file's name suggests
 * @param headerLine counts from 1
 */
public record CsvFormat(
    char usualSeparator, @Nullable Character separator, @Nullable Integer headerLine)
    implements Format {

  @Override
  public RecordReader open(FilePart part, Window window) {
    String name = part.file().name();
    return new TableReader(name, new DialectFinder(name, this, window).find(), window);
  }

  @Override
  public boolean isSlowToRead() {
    return true;
  }

  @Override
  public boolean countsLines() {
    return true;
  }
}
