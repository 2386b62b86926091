package dev.prepage.cli;

import dev.prepage.cli.JobDescription.Placed;
import dev.prepage.cli.JobYaml.Section;
import dev.prepage.cli.JobYaml.Setting;
import dev.prepage.model.PrepageException;
import dev.prepage.model.listing.Listing;
import dev.prepage.store.Stores;
import dev.prepage.store.file.FileOptions;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import picocli.CommandLine.Model.OptionSpec;

/**
 * Binds a job file to the options of a build and its listings. The command line overrides a
 * listing, which overrides the top of the file; conditions add up.
 */
final class JobFile {
  private static final String SOURCE = "source";
  private static final String COMMAND = "command";
  private static final String BEAM_OPTIONS = "beam-options";
  private static final Set<String> PATHS_OR_URIS = Set.of(SOURCE, "temp-location");
  private static final Set<String> CONDITIONS = Set.of("where", "require");

  private final Path file;
  private final JobYaml yaml;
  private final OptionFields buildFields = OptionFields.of(new BuildOptions());
  private final OptionFields listingFields = OptionFields.of(new ListingOptions());

  JobFile(Path file) {
    this.file = file;
    this.yaml = new JobYaml(file);
  }

  /** Checks the whole file. The arguments are what the command line gave besides it. */
  JobDescription describe(
      Collection<OptionSpec> given, List<String> givenSources, List<String> givenBeamOptions) {
    var overrides = new LinkedHashMap<String, Object>();
    given.forEach(option -> overrides.put(OptionFields.nameOf(option), option.getValue()));
    Map<String, Object> top = typed(yaml.top(), true);
    if (!givenSources.isEmpty()) {
      top.remove(COMMAND);
    }

    var listings = new LinkedHashMap<String, Placed<Listing>>();
    for (Section section : yaml.listings()) {
      Map<String, Object> values = merge(List.of(top, typed(section, false), overrides));
      Listing listing = JobYaml.at(section.place(), () -> namedListing(values));
      if (listings.put(listing.name(), new Placed<>(listing, section.place())) != null) {
        throw JobYaml.mistake(
            section.place(), "another listing is already named " + listing.name());
      }
    }
    BuildOptions options = buildOptions(merge(List.of(top, overrides)));
    if (!overrides.containsKey(COMMAND)) {
      options.sources.workFolder = file.resolveSibling("");
    }
    Setting source = yaml.top().settings().get(SOURCE);
    return new JobDescription(
        new Placed<>(
            givenSources.isEmpty() && !overrides.containsKey(COMMAND)
                ? texts(top, SOURCE)
                : givenSources,
            source == null ? yaml.top().place() : source.place()),
        options,
        List.copyOf(listings.values()),
        Stream.concat(texts(top, BEAM_OPTIONS).stream(), givenBeamOptions.stream()).toList());
  }

  private Map<String, Object> typed(Section section, boolean isTop) {
    var values = new LinkedHashMap<String, Object>();
    for (Setting setting : section.settings().values()) {
      values.put(setting.name(), JobYaml.at(setting.place(), () -> typed(setting, isTop)));
    }
    return values;
  }

  /** Also tries the setting on its own, so that a mistake has a line. */
  private Object typed(Setting setting, boolean isTop) {
    String name = setting.name();
    List<String> texts =
        PATHS_OR_URIS.contains(name)
            ? setting.values().stream().map(this::besideTheFile).toList()
            : setting.values();
    if (listingFields.has(name)) {
      if (isTop && name.equals("name")) {
        throw PrepageException.usage("\"name\" belongs to a listing, under \"listings\"");
      }
      Object value = listingFields.convert(name, texts, file);
      listingOptions(Map.of(name, value)).checkEachValue();
      return value;
    }
    boolean isArguments = name.equals(SOURCE) || name.equals(BEAM_OPTIONS);
    if (!isArguments && !buildFields.has(name)) {
      throw unknown(name);
    }
    if (!isTop) {
      throw PrepageException.usage("\"" + name + "\" applies to the whole job: put it on top");
    }
    if (isArguments) {
      return texts;
    }
    Object value = buildFields.convert(name, texts, file);
    if (name.equals("redis") || name.equals("prefix")) {
      buildOptions(Map.of(name, value)).redis.address();
    }
    return value;
  }

  private PrepageException unknown(String name) {
    var known = new ArrayList<>(List.of(SOURCE, BEAM_OPTIONS, "listings"));
    known.addAll(listingFields.names());
    known.addAll(buildFields.names());
    return PrepageException.usage(
        "unknown option \"" + name + "\"" + UsageMistakes.suggestion(name, known));
  }

  private String besideTheFile(String pathOrUri) {
    try {
      return pathOrUri.isEmpty()
              || pathOrUri.equals(FileOptions.STANDARD_INPUT)
              || Stores.isStoreUri(pathOrUri)
          ? pathOrUri
          : file.resolveSibling(pathOrUri).toString();
    } catch (InvalidPathException e) {
      throw PrepageException.usage("this is not a path: " + e.getReason());
    }
  }

  private static Listing namedListing(Map<String, Object> values) {
    ListingOptions options = listingOptions(values);
    if (options.name == null) {
      throw PrepageException.usage("this listing has no \"name\"");
    }
    return options.toListing(options.name);
  }

  private static ListingOptions listingOptions(Map<String, Object> values) {
    var options = new ListingOptions();
    OptionFields.of(options).setAll(values);
    return options;
  }

  private static BuildOptions buildOptions(Map<String, Object> values) {
    var options = new BuildOptions();
    OptionFields.of(options).setAll(values);
    return options;
  }

  private static Map<String, Object> merge(List<Map<String, Object>> weakestFirst) {
    var merged = new LinkedHashMap<String, Object>();
    weakestFirst.forEach(merged::putAll);
    for (String name : CONDITIONS) {
      merged.put(name, weakestFirst.stream().flatMap(each -> texts(each, name).stream()).toList());
    }
    return merged;
  }

  private static List<String> texts(Map<String, Object> values, String name) {
    return values.get(name) instanceof List<?> list
        ? list.stream().map(Objects::toString).toList()
        : List.of();
  }
}
