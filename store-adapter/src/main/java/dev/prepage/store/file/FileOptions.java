package dev.prepage.store.file;

import dev.prepage.model.PrepageException;
import dev.prepage.store.source.SourceOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The options of files, as a command line or a job file gives them. */
public final class FileOptions {
  public static final List<SourceOption> ALL = List.of();

  private FileOptions() {}

  public static FileSource open(
      List<String> locations, Map<String, List<String>> options, Path workFolder) {
    if (locations.isEmpty()) {
      throw PrepageException.usage("name a source: files, a folder, or the URI of a store");
    }
    return FileSource.of(locations);
  }
}
