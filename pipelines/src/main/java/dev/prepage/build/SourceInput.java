package dev.prepage.build;

import dev.prepage.model.EntryTraits;
import dev.prepage.plan.PlanJob;
import dev.prepage.plan.PlanListings;
import dev.prepage.store.source.Scan;
import dev.prepage.store.source.Source;
import java.nio.file.Path;
import org.apache.beam.sdk.values.PBegin;

/** Entries from files or a store. */
record SourceInput(Source source) implements Input {
  @Override
  public EntryTraits traits() {
    return source.traits();
  }

  @Override
  public Scan scan() {
    return source.scan();
  }

  @Override
  public boolean reads(Path file) {
    return source.reads(file);
  }

  @Override
  public void plan(PBegin begin, Scan scan, PlanJob job) {
    PlanListings.ofPartitions(begin, scan, job);
  }
}
