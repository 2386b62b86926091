package dev.prepage.cli;

import dev.prepage.build.BuildReport;
import dev.prepage.build.ListingReport;
import dev.prepage.model.PrepageException;
import dev.prepage.model.listing.Listing;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.Spec;

/** Builds once or on a schedule, and reports each round. */
@Command(
    name = "build",
    description = "Reads a bucket, sorts it, and publishes it as pages.",
    sortOptions = false,
    customSynopsis = {
      "prepage build SOURCE... --name NAME [OPTIONS] [-- BEAM_OPTIONS]",
      "       prepage build --job FILE [OPTIONS] [-- BEAM_OPTIONS]"
    },
    footer = {
      "",
      "Examples:",
      "  prepage build posts.jsonl --name news --sort updated_at --key id",
      "  prepage build exports/ --name tags --sort updated_at --group-by tags --dry-run",
      "  prepage build redis://db:6379 --bucket post: --name top --sort score --every 5m",
      "  prepage build riak://db:8087 --bucket posts --name posts",
      "  prepage build --job site.yaml"
    })
final class BuildCommand implements Callable<Integer> {
  private final Console console;

  @Spec private CommandSpec spec;

  @Parameters(
      paramLabel = "SOURCE",
      description =
          "Files, globs and folders, - for standard input, or a store's URI, such as redis://HOST.")
  private List<String> arguments = new ArrayList<>();

  @Mixin private ListingOptions listing;
  @Mixin private BuildOptions options;

  @Option(
      names = "--job",
      paramLabel = "FILE",
      description = "Build the listings of this YAML or JSON file from one read.")
  private @Nullable Path jobFile;

  BuildCommand(Console console) {
    this.console = console;
  }

  @Override
  public Integer call() {
    Job job;
    try {
      job = job();
    } catch (RuntimeException e) {
      return fail(e, options);
    }
    try (var stop = new StopSignal()) {
      Duration interval = job.options().every;
      return interval == null ? round(job) : repeat(job, interval, stop);
    }
  }

  private Job job() {
    ParseResult given = spec.commandLine().getParseResult();
    List<String> typed = given.originalArgs();
    int dashes = typed.indexOf("--");
    int sourceCount = arguments.size() - (dashes < 0 ? 0 : typed.size() - dashes - 1);
    List<String> sources = arguments.subList(0, sourceCount);
    List<String> beamOptions = arguments.subList(sourceCount, arguments.size());
    if (jobFile != null) {
      if (listing.name != null) {
        throw PrepageException.usage("--name cannot go with --job, whose file names the listings");
      }
      listing.checkEachValue();
      return new JobFile(jobFile).describe(given.matchedOptionsSet(), sources, beamOptions).toJob();
    }
    if (listing.name == null) {
      throw PrepageException.usage("name the listing with --name NAME, or give --job FILE");
    }
    Listing only = listing.toListing(listing.name);
    Job job = Job.of(options.source(sources), options, beamOptions);
    job.add(only);
    return job;
  }

  /** Only wrong usage in the first round ends the loop, since no later round could do better. */
  private int repeat(Job job, Duration interval, StopSignal stop) {
    int exit = 0;
    for (boolean first = true; !stop.received(); first = false) {
      long started = System.nanoTime();
      console.err().println("Building at " + Instant.now().truncatedTo(ChronoUnit.SECONDS));
      exit = round(job);
      if (first && exit == Failures.exitCode(PrepageException.Kind.USAGE)) {
        break;
      }
      // Or each round would take fresh memory for its buffers, until the whole heap is resident.
      System.gc();
      stop.await(interval.minusNanos(System.nanoTime() - started));
    }
    return exit;
  }

  private int round(Job job) {
    BuildReport report;
    try (var progress = new Progress(console, System::nanoTime)) {
      report = job.run(progress);
    } catch (RuntimeException | Error e) {
      return fail(e, job.options());
    }
    if (job.options().json) {
      console.out().println(JsonReport.of(report, jobFile != null));
    } else {
      Summary.print(report, console, job.options().dryRun);
    }
    int exit = 0;
    for (ListingReport built : report.listings()) {
      if (built.failure() != null) {
        exit = exit == 0 ? Failures.exitCode(built.failure().kind()) : exit;
        String which = jobFile == null ? "" : built.listing() + ": ";
        console.message(which + built.failure().getMessage());
      }
    }
    return exit;
  }

  private int fail(Throwable thrown, BuildOptions inForce) {
    if (inForce.json) {
      console.out().println(JsonReport.ofFailure(listing.name, Failures.explain(thrown)));
    }
    return Failures.report(console, thrown);
  }
}
