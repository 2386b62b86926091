package dev.prepage.store;

import dev.prepage.model.PrepageException;
import dev.prepage.store.file.FileOptions;
import dev.prepage.store.file.FileSource;
import dev.prepage.store.source.Source;
import dev.prepage.store.source.SourceOption;
import dev.prepage.store.source.StoreRequest;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Opens whatever a command line or a job file names as its source. */
public final class Sources {
  private Sources() {}

  /** The options of files and of every store. Those of one name are described together. */
  public static List<SourceOption> options() {
    var byName = new LinkedHashMap<String, SourceOption>();
    Stream.concat(
            fileOptions().stream(),
            Stores.providers().stream().flatMap(provider -> provider.options().stream()))
        .forEach(option -> byName.merge(option.name(), option, Sources::together));
    return List.copyOf(byName.values());
  }

  public static List<SourceOption> fileOptions() {
    return FileOptions.ALL;
  }

  /**
   * Checks the options, without reading yet.
   *
   * @param locations files, globs and folders, or one store's URI
   * @param options the values of each option, by its name
   * @param workFolder where a command runs
   */
  public static Source open(
      List<String> locations, Map<String, List<String>> options, Path workFolder) {
    if (locations.stream().noneMatch(Stores::isStoreUri)) {
      return files(locations, options, workFolder);
    }
    if (locations.size() > 1) {
      throw PrepageException.usage(
          "a store's URI must be the only source; the Redis for the pages follows --redis");
    }
    StoreRequest store = StoreRequest.of(locations.get(0));
    return Stores.source(new StoreRequest(store.uri(), options, store.pagePrefix()));
  }

  private static FileSource files(
      List<String> locations, Map<String, List<String>> options, Path workFolder) {
    var given = new HashMap<>(options);
    given.values().removeIf(List::isEmpty);
    for (String name : given.keySet()) {
      if (fileOptions().stream().noneMatch(option -> option.name().equals(name))) {
        throw PrepageException.usage(
            "--" + name + " needs a store's URI as the source, such as redis://HOST:PORT");
      }
    }
    GivenOptions.check(given, fileOptions(), "files");
    return FileOptions.open(locations, given, workFolder);
  }

  private static SourceOption together(SourceOption first, SourceOption second) {
    return new SourceOption(
        first.name(),
        first.label(),
        first.description().contains(second.description())
            ? first.description()
            : first.description() + " " + second.description(),
        first.repeatable() || second.repeatable(),
        first.path() && second.path());
  }
}
