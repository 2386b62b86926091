package dev.prepage.cli;

import dev.prepage.build.Build;
import dev.prepage.build.BuildListener;
import dev.prepage.build.BuildReport;
import dev.prepage.model.PrepageException;
import dev.prepage.model.listing.Listing;
import dev.prepage.store.file.FileSource;
import dev.prepage.store.source.Source;
import java.nio.file.Path;
import java.util.List;

/** A build as the command line or a job file describes it. */
record Job(Source source, List<Listing> listings, BuildOptions options, List<String> beamOptions) {
  /** Refuses a rejects file that would overwrite, or later be taken for, entries. */
  static Listing checkRejects(Listing listing, Source source) {
    Path rejects = listing.rejects().orElse(null);
    if (rejects != null && source instanceof FileSource files && files.covers(rejects)) {
      throw PrepageException.usage("--rejects " + rejects + " is among the files to read");
    }
    return listing;
  }

  BuildReport run(BuildListener listener) {
    Build build =
        Build.from(source)
            .runner(options.runner)
            .beamOptions(beamOptions)
            .listener(listener)
            .useSpareHeap(options.every != null);
    for (Listing listing : listings) {
      build = build.listing(listing);
    }
    if (options.tempLocation != null) {
      build = build.tempLocation(options.tempLocation);
    }
    return options.dryRun ? build.dryRun() : build.into(options.redis.address()).run();
  }
}
