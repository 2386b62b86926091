package dev.prepage.build;

import dev.prepage.model.EntryTraits;
import dev.prepage.plan.read.PartitionRuns;
import dev.prepage.plan.read.ReadJob;
import dev.prepage.plan.read.ReadPartitions;
import dev.prepage.steps.Steps;
import dev.prepage.steps.TaskId;
import dev.prepage.store.source.Scan;
import dev.prepage.store.source.Source;
import dev.prepage.store.source.Workplace;
import java.nio.file.Path;
import java.util.Set;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;

/** Entries from files or a store. */
record SourceInput(Source source) implements EntryInput {
  @Override
  public EntryTraits traits() {
    return source.traits();
  }

  @Override
  public Scan scan() {
    return source.scan();
  }

  @Override
  public String description() {
    return source.description();
  }

  @Override
  public boolean isStore() {
    return source.isStore();
  }

  @Override
  public boolean reads(Path file) {
    return source.reads(file);
  }

  @Override
  public EntryInput within(Workplace workplace) {
    return new SourceInput(source.within(workplace));
  }

  @Override
  public EntryInput usingOnly(Set<String> members) {
    return new SourceInput(source.usingOnly(members));
  }

  @Override
  public PCollection<KV<TaskId, PartitionRuns>> read(
      PBegin begin, Scan scan, ReadJob job, Steps steps) {
    return begin.apply(new ReadPartitions(scan, job, steps));
  }
}
