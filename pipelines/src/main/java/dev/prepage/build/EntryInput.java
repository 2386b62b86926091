package dev.prepage.build;

import dev.prepage.model.EntryTraits;
import dev.prepage.plan.read.PartitionRuns;
import dev.prepage.plan.read.ReadJob;
import dev.prepage.steps.Steps;
import dev.prepage.steps.TaskId;
import dev.prepage.store.source.Scan;
import dev.prepage.store.source.Workplace;
import java.nio.file.Path;
import java.util.Set;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;

/** Where a build's entries come from. */
interface EntryInput {
  EntryTraits traits();

  Scan scan();

  /** Names the input in a summary. */
  default String description() {
    return "a Beam transform";
  }

  /** Whether a read sees what was written a moment before, as an export does not. */
  default boolean isStore() {
    return false;
  }

  /** Whether the entries come from this file, or would if it existed. */
  default boolean reads(Path file) {
    return false;
  }

  /** The same input, for the scans of one build. */
  default EntryInput within(Workplace workplace) {
    return this;
  }

  /** The same input, for a build that uses only these members of each entry. */
  default EntryInput usingOnly(Set<String> members) {
    return this;
  }

  /** Lays out the stage that reads this scan into runs. */
  PCollection<KV<TaskId, PartitionRuns>> read(PBegin begin, Scan scan, ReadJob job, Steps steps);
}
