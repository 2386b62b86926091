package dev.prepage.store.file.json;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.prepage.model.PrepageException;
import dev.prepage.store.file.content.ByteSearch;
import dev.prepage.store.file.content.FilePart;
import dev.prepage.store.file.content.Format;
import dev.prepage.store.file.content.ListedFile;
import dev.prepage.store.file.content.RecordReader;
import dev.prepage.store.file.content.Window;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** JSON Lines, arrays of entries and back-to-back objects, in any mixture. */
public record JsonFormat() implements Format {
  private static final int HEAD_BYTES = 16 << 10;

  @Override
  public RecordReader open(FilePart part, Window window) {
    if (isTable(part, window)) {
      throw PrepageException.refused(
          part.file().name() + " is not JSON: if it is a CSV or TSV table, give --format csv");
    }
    return new RecordCutter(part, window);
  }

  /**
   * Only before a line that starts with an opening brace and follows a closing one. No JSON value
   * can hold that, and {@link RecordCutter} starts afresh wherever it meets it, so splits cannot
   * change what is read.
   */
  @Override
  public int partStartIn(byte[] bytes) {
    byte last = 0;
    for (int i = 0; i < bytes.length; i++) {
      if (bytes[i] == '{' && last == '}' && bytes[i - 1] == '\n') {
        return i;
      }
      if (!ByteSearch.isBlank(bytes[i])) {
        last = bytes[i];
      }
    }
    return -1;
  }

  @Override
  public Optional<String> advice(ListedFile file, @Nullable String field) {
    return WrapperAdvice.of(file, field);
  }

  private static boolean isTable(FilePart part, Window window) {
    // A part that ends sooner is followed by an object, which the whole file's head would show.
    boolean wholeHead = part.start() == 0 && (part.endsFile() || window.length() >= HEAD_BYTES);
    if (!wholeHead || window.has(0, "{") || window.has(0, "[")) {
      return false;
    }
    var head = new String(window.bytes(), 0, Math.min(window.length(), HEAD_BYTES), ISO_8859_1);
    List<String> lines = head.lines().map(String::strip).filter(line -> !line.isEmpty()).toList();
    return lines.size() > 1
        && lines.get(0).chars().anyMatch(c -> c == ',' || c == ';' || c == '\t')
        && lines.get(0).chars().noneMatch(c -> c == '{' || c == '}' || c == '[')
        && lines.stream().noneMatch(line -> line.startsWith("{") || line.startsWith("["));
  }
}
