package dev.prepage.store.file;

import dev.prepage.model.PrepageException;
import dev.prepage.model.json.FieldPath;
import dev.prepage.store.file.content.Format;
import dev.prepage.store.file.content.ListedFile;
import dev.prepage.store.file.csv.CsvFormat;
import dev.prepage.store.file.find.FileNames;
import dev.prepage.store.file.json.JsonFormat;
import dev.prepage.store.file.json.WrappedFormat;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What the user said of the files' formats. With their names, that gives each file its format. */
record FormatOptions(
    @Nullable FileFormat format,
    @Nullable FieldPath entries,
    @Nullable Character separator,
    @Nullable Integer headerLine) {

  static final FormatOptions NONE = new FormatOptions(null, null, null, null);

  /** The format of a file whose name does not say, if the options give or imply one. */
  @Nullable FileFormat stated() {
    return format == null && isForTables() ? FileFormat.CSV : format;
  }

  List<FormattedFile> apply(List<ListedFile> files) {
    // Where every name says a format, --format can only be meant to overrule them.
    boolean overrules = format != null && files.stream().allMatch(file -> named(file).isPresent());
    List<ListedFile> json =
        files.stream().filter(file -> kindOf(file, overrules) == FileFormat.JSON).toList();
    if (entries != null && json.isEmpty() && !files.isEmpty()) {
      throw PrepageException.usage("--entries is for JSON, and the input is a table");
    }
    if (isForTables() && json.size() == files.size() && !files.isEmpty()) {
      throw PrepageException.usage(
          "--separator and --header-line are for tables: leave them out, or give --format csv");
    }
    Format ofJson = entries == null ? new JsonFormat() : wrapped(json, entries);
    return files.stream()
        .map(
            file ->
                new FormattedFile(
                    file,
                    switch (kindOf(file, overrules)) {
                      case JSON -> ofJson;
                      case CSV -> new CsvFormat(',', separator, headerLine);
                      case TSV -> new CsvFormat('\t', separator, headerLine);
                    }))
        .toList();
  }

  private FileFormat kindOf(ListedFile file, boolean overruled) {
    return named(file)
        .filter(named -> !overruled)
        .or(() -> Optional.ofNullable(stated()))
        .orElse(FileFormat.JSON);
  }

  private boolean isForTables() {
    return separator != null || headerLine != null;
  }

  private static Optional<FileFormat> named(ListedFile file) {
    return FileNames.formatOf(file.name());
  }

  /** The first entry decides whether all have keys. With no entry, any listing may assume so. */
  private static Format wrapped(List<ListedFile> files, FieldPath path) {
    for (ListedFile file : files) {
      Optional<Boolean> keyed = WrappedFormat.startsKeyed(file, path);
      if (keyed.isPresent()) {
        return new WrappedFormat(path, keyed.get());
      }
    }
    return new WrappedFormat(path, true);
  }
}
