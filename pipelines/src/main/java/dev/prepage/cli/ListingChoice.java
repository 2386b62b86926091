package dev.prepage.cli;

import dev.prepage.cli.JobDescription.Placed;
import dev.prepage.model.PrepageException;
import dev.prepage.model.listing.Listing;
import dev.prepage.store.pages.PageStoreAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/**
 * Lets a command take {@code --job FILE} in place of a listing's name, and says where pages are.
 */
final class ListingChoice {
  @Spec(Spec.Target.MIXEE)
  private CommandSpec command;

  @Option(
      names = "--job",
      paramLabel = "FILE",
      description = "In place of NAME: the listings of this job file, in its Redis.")
  private @Nullable Path jobFile;

  @Mixin private RedisOptions redis;

  private @Nullable JobDescription job;

  boolean isJob() {
    return jobFile != null;
  }

  /** The job file's listings; none without one. */
  List<Listing> listingsOfJob() {
    return jobFile == null
        ? List.of()
        : job(jobFile).listings().stream().map(Placed::value).toList();
  }

  /** The one name that was given, or else those in the job file. */
  List<String> names(@Nullable String name) {
    if (isJob() == (name != null)) {
      throw PrepageException.usage("give either the name of a listing or --job FILE");
    }
    return name != null ? List.of(name) : listingsOfJob().stream().map(Listing::name).toList();
  }

  PageStoreAddress address() {
    return (jobFile == null ? redis : job(jobFile).options().redis).address();
  }

  /** Goes on after a failure, and returns the exit code of the first. */
  static int forEach(List<String> names, Console console, Consumer<String> action) {
    int exit = 0;
    for (String name : names) {
      try {
        action.accept(name);
      } catch (PrepageException e) {
        int failed = Failures.report(console, e);
        exit = exit == 0 ? failed : exit;
      }
    }
    return exit;
  }

  private JobDescription job(Path file) {
    if (job == null) {
      OptionFields where = OptionFields.of(new RedisOptions());
      var given =
          command.commandLine().getParseResult().matchedOptionsSet().stream()
              .filter(option -> where.has(OptionFields.nameOf(option)))
              .toList();
      job = new JobFile(file).describe(given, List.of(), List.of());
    }
    return job;
  }
}
