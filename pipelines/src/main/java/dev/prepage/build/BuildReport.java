package dev.prepage.build;

import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** What a build did, with a report for each listing in the order given. */
public record BuildReport(
    List<ListingReport> listings, ReadReport read, Instant builtAt, Duration took) {

  /** Returns this report, or throws the failure of the first listing that has one. */
  public BuildReport orThrow() {
    for (ListingReport listing : listings) {
      if (listing.failure() != null) {
        throw listing.failure();
      }
    }
    return this;
  }
}
