package dev.prepage.store.file.find;

import dev.prepage.store.file.FileFormat;
import dev.prepage.store.file.content.FileCompression;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** What a file's name says about it. */
public final class FileNames {
  static final Set<String> JSON_ENDINGS = Set.of("json", "jsonl", "ndjson", "jsonlines", "ldjson");
  static final Set<String> TABLE_ENDINGS = Set.of("csv", "tsv");

  /** What Spark, Hadoop, Delta Lake, zip on macOS and the file system keep beside the data. */
  private static final Set<String> WORK_FOLDERS =
      Set.of("_temporary", "_spark_metadata", "_delta_log", "__magic", "__MACOSX", "lost+found");

  private FileNames() {}

  public static Optional<FileFormat> formatOf(String fileName) {
    String name = fileName.toLowerCase(Locale.ROOT);
    String ending =
        ending(
            FileCompression.named(name).isPresent()
                ? name.substring(0, name.lastIndexOf('.'))
                : name);
    return switch (ending) {
      case "csv" -> Optional.of(FileFormat.CSV);
      case "tsv" -> Optional.of(FileFormat.TSV);
      default -> JSON_ENDINGS.contains(ending) ? Optional.of(FileFormat.JSON) : Optional.empty();
    };
  }

  /** Whether folders and wildcards pass it over. */
  static boolean isHidden(Path path) {
    String name = String.valueOf(path.getFileName());
    return name.startsWith(".") || WORK_FOLDERS.contains(name);
  }

  static String lowerCaseName(Path path) {
    return String.valueOf(path.getFileName()).toLowerCase(Locale.ROOT);
  }

  /** What follows the last dot; empty if there is none. */
  static String ending(String name) {
    int dot = name.lastIndexOf('.');
    return dot < 0 ? "" : name.substring(dot + 1);
  }
}
