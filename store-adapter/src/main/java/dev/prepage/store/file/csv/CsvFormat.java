package dev.prepage.store.file.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.prepage.store.file.content.Content;
import dev.prepage.store.file.content.FilePart;
import dev.prepage.store.file.content.Format;
import dev.prepage.store.file.content.ListedFile;
import dev.prepage.store.file.content.RecordReader;
import dev.prepage.store.file.content.Window;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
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
  private static final int HEAD_BYTES = 16 << 10;

  @Override
  public RecordReader open(FilePart part, Window window) {
    String name = part.file().name();
    return new TableReader(name, new DialectFinder(name, this, window).find(), window);
  }

  /** A title as wide as the table passes for its header, until a field is missing. */
  @Override
  public Optional<String> advice(ListedFile file, @Nullable String field) {
    if (field == null || headerLine != null) {
      return Optional.empty();
    }
    List<String> lines;
    try {
      lines = new String(Content.head(FilePart.whole(file), HEAD_BYTES), UTF_8).lines().toList();
    } catch (IOException e) {
      return Optional.empty();
    }
    Pattern cell =
        Pattern.compile("(^|[,;|\t\ufeff])[ \"]*" + Pattern.quote(field) + "[ \"]*($|[,;|\t])");
    return IntStream.range(0, lines.size())
        .filter(index -> cell.matcher(lines.get(index)).find())
        .boxed()
        .findFirst()
        .filter(index -> lines.subList(0, index).stream().anyMatch(DialectFinder::isRow))
        .map(
            index ->
                "%s seems to have a title: give --header-line %s"
                    .formatted(file.name(), index + 1));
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
