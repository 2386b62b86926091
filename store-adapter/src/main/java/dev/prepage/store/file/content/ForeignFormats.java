package dev.prepage.store.file.content;

import dev.prepage.model.PrepageException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Names what a file is when it is plainly not UTF-8 text, instead of rejecting every line. */
public final class ForeignFormats {
  private ForeignFormats() {}

  /** Looks at the first window of a part. */
  public static void refuse(FilePart part, Window window) {
    String format = part.start() == 0 ? recognise(window) : null;
    if (format != null) {
      throw PrepageException.refused(
          part.file().name() + " is not UTF-8 JSON or CSV: it is " + format);
    }
  }

  private static @Nullable String recognise(Window window) {
    if (startsWith(window, "\u00ff\u00fe", "\u00fe\u00ff") || isWideLetter(window)) {
      return "UTF-16 or UTF-32 text; save it as UTF-8 (in PowerShell, with Out-File -Encoding utf8)";
    }
    if (startsWith(window, "{", "[")) {
      return null;
    }
    if (startsWith(window, "PK\3\4", "\u00d0\u00cf\u0011\u00e0")) {
      return "a zip archive or a spreadsheet; unpack it, or save it as CSV";
    }
    if (window.has(257, "ustar\0") || window.has(257, "ustar  \0")) {
      return "a tar archive; unpack it and name the folder";
    }
    if (startsWith(window, "\u00fd7zXZ", "\4\"M\u0018") || window.has(4, "1AY&SY")) {
      return "compressed with xz, lz4 or bzip2; unpack it, for example with --command 'xz -dc FILE'";
    }
    if (startsWith(window, "\u001f\u008b", "(\u00b5/\u00fd")) {
      return "compressed twice; unpack it once";
    }
    return startsWith(window, "PAR1") ? "Parquet; read it through DuckDB, with --command" : null;
  }

  private static boolean isWideLetter(Window window) {
    return window.length() > 2 && window.has(0, "\0") != window.has(1, "\0");
  }

  private static boolean startsWith(Window window, String... starts) {
    return Stream.of(starts).anyMatch(start -> window.has(0, start));
  }
}
