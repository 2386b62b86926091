package dev.prepage.build;

import dev.prepage.model.EntryTraits;
import dev.prepage.plan.PlanJob;
import dev.prepage.store.source.Scan;
import java.nio.file.Path;
import org.apache.beam.sdk.values.PBegin;

/** Where a build's entries come from. */
interface Input {
  EntryTraits traits();

  Scan scan();

  /** Whether the entries come from this file, or would if it existed. */
  default boolean reads(Path file) {
    return false;
  }

  /** Lays out the pipeline that reads this scan and plans the listings. */
  void plan(PBegin begin, Scan scan, PlanJob job);
}
