package dev.prepage.build;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.prepage.model.EntryTraits;
import dev.prepage.model.PrepageException;
import dev.prepage.model.StoredEntry;
import dev.prepage.plan.read.PartitionRuns;
import dev.prepage.plan.read.ReadJob;
import dev.prepage.plan.read.SortEntries;
import dev.prepage.steps.Steps;
import dev.prepage.steps.TaskId;
import dev.prepage.store.source.Scan;
import java.util.List;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;

/** Entries from the caller's own transform. */
record TransformInput(PTransform<PBegin, PCollection<BucketEntry>> transform, EntryTraits traits)
    implements EntryInput {

  @Override
  public Scan scan() {
    return List::of;
  }

  @Override
  public PCollection<KV<TaskId, PartitionRuns>> read(
      PBegin begin, Scan scan, ReadJob job, Steps steps) {
    PCollection<BucketEntry> entries = begin.apply("Read entries", transform);
    if (entries.isBounded() == PCollection.IsBounded.UNBOUNDED) {
      throw PrepageException.usage("the transform's output is unbounded, so it cannot be sorted");
    }
    int keyParts = traits.keyParts();
    return entries.apply(new SortEntries<>(entry -> stored(entry, keyParts), job, steps));
  }

  private static StoredEntry stored(BucketEntry entry, int keyParts) {
    if (entry.key().size() != keyParts) {
      throw PrepageException.usage(
          "the transform gave the key %s, but its EntryTraits say that a key has %s parts"
              .formatted(entry.key(), keyParts));
    }
    return new StoredEntry(entry.key(), entry.json().getBytes(UTF_8), entry.modified(), null);
  }
}
