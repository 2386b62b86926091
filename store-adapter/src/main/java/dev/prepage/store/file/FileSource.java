package dev.prepage.store.file;

import dev.prepage.model.EntryTraits;
import dev.prepage.model.PrepageException;
import dev.prepage.store.file.json.WrappedFormat;
import dev.prepage.store.source.Scan;
import dev.prepage.store.source.Source;
import dev.prepage.store.source.Workplace;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A bucket of JSON, CSV or TSV files, plain or compressed, or the output of a command. The files
 * are listed afresh, and the command is run again, for every scan. Each option returns a new
 * source.
 */
public final class FileSource implements Source {
  private static final long PART_BYTES = 64 << 20;

  private final Inputs inputs;
  private final FormatOptions formats;
  private final @Nullable Duration maxAge;
  private final long partBytes;

  private FileSource(
      Inputs inputs, FormatOptions formats, @Nullable Duration maxAge, long partBytes) {
    this.inputs = inputs;
    this.formats = formats;
    this.maxAge = maxAge;
    this.partBytes = partBytes;
  }

  /**
   * The files in the order of these arguments, and in natural name order within each. {@code -}
   * stands for standard input.
   */
  public static FileSource of(List<String> filesGlobsFolders) {
    return new FileSource(Inputs.of(filesGlobsFolders), FormatOptions.NONE, null, PART_BYTES);
  }

  /** The standard output of a shell command. A scan fails unless it exits with 0. */
  public static FileSource command(String text) {
    return command(text, Path.of(""));
  }

  /** The same, for a command that runs in this folder. */
  public static FileSource command(String text, Path folder) {
    return new FileSource(Inputs.ofCommand(text, folder), FormatOptions.NONE, null, PART_BYTES);
  }

  /** The format of input whose name does not say. */
  public FileSource format(FileFormat format) {
    return with(
        new FormatOptions(format, formats.entries(), formats.separator(), formats.headerLine()));
  }

  /** Where each JSON document holds its entries, such as {@code data.items}, or {@code .}. */
  public FileSource entries(String path) {
    return with(
        new FormatOptions(
            formats.format(),
            WrappedFormat.parsePath(path),
            formats.separator(),
            formats.headerLine()));
  }

  /** What stands between the cells of a table. */
  public FileSource separator(char separator) {
    if (separator == '"' || separator == '\n' || separator == '\r') {
      throw PrepageException.usage("--separator cannot be a quote or a line break");
    }
    return with(
        new FormatOptions(formats.format(), formats.entries(), separator, formats.headerLine()));
  }

  /** The line of a table's header, from 1. The lines above it are passed over. */
  public FileSource headerLine(int line) {
    if (line < 1) {
      throw PrepageException.usage("--header-line counts from 1");
    }
    return with(new FormatOptions(formats.format(), formats.entries(), formats.separator(), line));
  }

  /** Refuses a scan if the newest file is older than this. */
  public FileSource maxSourceAge(Duration age) {
    if (!inputs.hasFiles()) {
      throw PrepageException.usage(
          "--max-source-age is for files: standard input and a command's output have no age");
    }
    return new FileSource(inputs, formats, age, partBytes);
  }

  /** The same bucket in partitions of about this size, which never changes what is read. */
  FileSource withPartBytes(long bytes) {
    return new FileSource(inputs, formats, maxAge, bytes);
  }

  /** Wrapped entries have keys if they are an object's members, which only a scan can tell. */
  @Override
  public EntryTraits traits() {
    return FileScan.traits(formats.entries() != null);
  }

  @Override
  public Scan scan() {
    FoundInputs found = inputs.find(formats.stated());
    try {
      if (maxAge != null) {
        found.refuseIfOlderThan(maxAge);
      }
      return new FileScan(found, formats.apply(found.files()), partBytes);
    } catch (RuntimeException e) {
      found.close();
      throw e;
    }
  }

  @Override
  public String description() {
    return inputs.description();
  }

  @Override
  public boolean isStore() {
    return false;
  }

  @Override
  public boolean reads(Path file) {
    return inputs.wouldFind(file);
  }

  @Override
  public FileSource within(Workplace workplace) {
    return new FileSource(inputs.copiedInto(workplace.tempFolder()), formats, maxAge, partBytes);
  }

  private FileSource with(FormatOptions changed) {
    return new FileSource(inputs, changed, maxAge, partBytes);
  }
}
