package dev.prepage.cli;

import dev.prepage.build.Runner;
import dev.prepage.store.Sources;
import dev.prepage.store.source.Source;
import dev.prepage.store.source.Workplace;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that all listings of a build share, on the command line and in a job file. */
final class BuildOptions {
  @Option(
      names = "--bucket",
      paramLabel = "B",
      description = "A Redis key prefix, a Riak bucket, or a GridDB container (repeatable).")
  private List<String> buckets = new ArrayList<>();

  @Option(names = "--bucket-type", paramLabel = "T", description = "The Riak bucket type.")
  private @Nullable String bucketType;

  @Option(
      names = "--skip-keys",
      paramLabel = "GLOB",
      description = "Redis keys that are not entries. Repeatable.")
  private List<String> skipKeys = new ArrayList<>();

  @Option(
      names = "--keys",
      paramLabel = "FILE",
      description = "Read only these keys from the store, one a line.")
  private @Nullable Path keys;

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
  Source source(List<String> sources) {
    var given =
        Map.of(
            "bucket",
            buckets,
            "bucket-type",
            Stream.ofNullable(bucketType).toList(),
            "skip-keys",
            skipKeys,
            "keys",
            Stream.ofNullable(keys).map(Path::toString).toList());
    return Sources.open(sources, given, Path.of(""))
        .within(new Workplace(Optional.of(redis.prefix()), Path.of("")));
  }
}
