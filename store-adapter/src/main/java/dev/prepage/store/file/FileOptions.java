package dev.prepage.store.file;

import dev.prepage.model.PrepageException;
import dev.prepage.model.time.DurationText;
import dev.prepage.store.source.SourceOption;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The options of files, as a command line or a job file gives them. */
public final class FileOptions {
  public static final String STANDARD_INPUT = "-";

  private static final SourceOption COMMAND =
      SourceOption.of(
          "command", "TEXT", "Read the standard output of this shell command, in place of files.");
  private static final SourceOption FORMAT =
      SourceOption.of("format", "json|csv|tsv", "The format of input whose name does not say.");
  private static final SourceOption ENTRIES =
      SourceOption.of(
          "entries",
          "PATH",
          "The array or object that holds the entries in each JSON document; . is the document.");
  private static final SourceOption SEPARATOR =
      SourceOption.of("separator", "C", "What stands between a table's cells, such as ';' or tab.");
  private static final SourceOption HEADER_LINE =
      SourceOption.of("header-line", "N", "The line of a table's header, below a title.");
  private static final SourceOption MAX_SOURCE_AGE =
      SourceOption.of("max-source-age", "DURATION", "Exit 3 if the newest input file is older.");

  public static final List<SourceOption> ALL =
      List.of(COMMAND, FORMAT, ENTRIES, SEPARATOR, HEADER_LINE, MAX_SOURCE_AGE);

  private FileOptions() {}

  /** Takes one value of each option, by its name. A command runs in the work folder. */
  public static FileSource open(
      List<String> locations, Map<String, List<String>> options, Path workFolder) {
    Optional<String> command = valueOf(COMMAND, options);
    if (locations.isEmpty() == command.isEmpty()) {
      // The locations are left out: they may be the rest of a command that was not quoted.
      throw PrepageException.usage(
          command.isEmpty()
              ? "name a source: files, a folder, - for standard input, --command, or a store's URI"
              : "--command is the source: name no other, and put the whole command in quotes");
    }
    FileSource source =
        command.isEmpty()
            ? FileSource.of(locations)
            : FileSource.command(command.get(), workFolder);
    source = valueOf(FORMAT, options).map(FileOptions::format).map(source::format).orElse(source);
    source = valueOf(ENTRIES, options).map(source::entries).orElse(source);
    source =
        valueOf(SEPARATOR, options)
            .map(FileOptions::separator)
            .map(source::separator)
            .orElse(source);
    source =
        valueOf(HEADER_LINE, options).map(FileOptions::line).map(source::headerLine).orElse(source);
    return valueOf(MAX_SOURCE_AGE, options)
        .map(FileOptions::age)
        .map(source::maxSourceAge)
        .orElse(source);
  }

  private static Optional<String> valueOf(SourceOption option, Map<String, List<String>> options) {
    return options.getOrDefault(option.name(), List.of()).stream().findFirst();
  }

  private static FileFormat format(String text) {
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "json", "jsonl", "ndjson" -> FileFormat.JSON;
      case "csv" -> FileFormat.CSV;
      case "tsv" -> FileFormat.TSV;
      default -> throw PrepageException.usage(FORMAT + " is json, csv or tsv");
    };
  }

  private static char separator(String text) {
    if (text.equals("\\t") || text.equalsIgnoreCase("tab")) {
      return '\t';
    }
    if (text.length() != 1) {
      throw PrepageException.usage(SEPARATOR + " is one character, such as ';', or the word tab");
    }
    return text.charAt(0);
  }

  private static int line(String text) {
    if (!text.matches("\\d{1,9}")) {
      throw PrepageException.usage(HEADER_LINE + " is the number of a line, from 1");
    }
    return Integer.parseInt(text);
  }

  private static Duration age(String text) {
    return DurationText.parse(text)
        .orElseThrow(
            () -> PrepageException.usage(MAX_SOURCE_AGE + " is a duration, such as 90m, 6h or 2d"));
  }
}
