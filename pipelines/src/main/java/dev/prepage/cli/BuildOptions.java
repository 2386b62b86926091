package dev.prepage.cli;

import dev.prepage.build.Runner;
import dev.prepage.model.PrepageException;
import dev.prepage.store.Sources;
import dev.prepage.store.file.FileOptions;
import dev.prepage.store.source.Source;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that all listings of a build share, on the command line and in a job file. */
final class BuildOptions {
  @Mixin SourceOptions sources = new SourceOptions(Sources.options());

  @Mixin RedisOptions redis;

  @Option(names = "--dry-run", description = "Print page 1 and the summary; publish nothing.")
  boolean dryRun;

  @Option(names = "--json", description = "Print the summary as one JSON document.")
  boolean json;

  @Option(
      names = "--every",
      paramLabel = "DURATION",
      converter = Durations.class,
      description = "Stay up and rebuild this often, such as 30s, 5m or 1h.")
  @Nullable Duration every;

  @Option(
      names = "--temp-location",
      paramLabel = "PLACE",
      description = "Where a copy of the bucket is held during the build.")
  @Nullable String tempLocation;

  @Option(
      names = "--runner",
      paramLabel = "direct|flink",
      description = "Where Beam runs the job. Default: direct.")
  Runner runner = Runner.DIRECT;

  /** The bucket that these files, globs and folders, or this one URI, stand for. */
  Source source(List<String> locations) {
    if (every != null && locations.contains(FileOptions.STANDARD_INPUT)) {
      throw PrepageException.usage(
          "--every cannot read standard input again: give the program that writes it to --command");
    }
    return sources.open(locations);
  }
}
