package dev.prepage.cli;

import dev.prepage.build.Build;
import dev.prepage.build.BuildListener;
import dev.prepage.build.BuildReport;
import dev.prepage.model.PrepageException;
import dev.prepage.model.listing.Listing;
import dev.prepage.store.source.Source;
import java.util.List;

/** A build as the command line or a job file describes it. */
record Job(Build build, BuildOptions options) {
  /** Has no listing yet. */
  static Job of(Source source, BuildOptions options, List<String> beamOptions) {
    Build build = Build.from(source).runner(options.runner).beamOptions(beamOptions);
    return new Job(
        options.tempLocation == null ? build : build.tempLocation(options.tempLocation), options);
  }

  Build add(Listing listing) {
    if (options.every != null && listing.discardsChanges()) {
      throw PrepageException.usage(
          "--discard-changes with --every would discard them in every round: build once with it");
    }
    return build.listing(listing);
  }

  BuildReport run(BuildListener listener) {
    Build ready = build.listener(listener).into(options.redis.address());
    return options.dryRun ? ready.dryRun() : ready.run();
  }
}
