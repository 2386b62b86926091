package dev.prepage.cli;

import dev.prepage.model.entry.EntryRules;
import dev.prepage.model.listing.Listing;
import dev.prepage.store.source.Source;
import java.time.Instant;
import java.util.List;

/** What a job file says, with the command line laid over it. No source has been opened for it. */
record JobDescription(
    Placed<List<String>> sources,
    BuildOptions options,
    List<Placed<Listing>> listings,
    List<String> beamOptions) {

  /** A value, and the line of the file on which it stands. */
  record Placed<T>(T value, String place) {}

  /** Makes the checks of a build that need no reading, so that a mistake has its line. */
  Job toJob() {
    Source source = JobYaml.at(sources.place(), () -> options.source(sources.value()));
    Job job = Job.of(source, options, beamOptions);
    for (Placed<Listing> listing : listings) {
      JobYaml.at(
          listing.place(),
          () -> job.add(new EntryRules(listing.value(), source.traits(), Instant.now()).listing()));
    }
    return job;
  }
}
