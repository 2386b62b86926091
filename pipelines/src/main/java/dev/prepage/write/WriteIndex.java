package dev.prepage.write;

import dev.prepage.runs.HashedFile;
import dev.prepage.steps.MergeFiles;
import dev.prepage.steps.Steps;
import java.util.List;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;

/** Writes the index of each listing that has one, from the rows that its pages left in files. */
final class WriteIndex
    extends PTransform<PCollection<KV<Integer, Receipt>>, PCollection<KV<Integer, Receipt>>> {
  private static final long serialVersionUID = 1;

  private final WriteJob job;
  private final Steps steps;

  WriteIndex(WriteJob job, Steps steps) {
    this.job = job;
    this.steps = steps;
  }

  @Override
  public PCollection<KV<Integer, Receipt>> expand(PCollection<KV<Integer, Receipt>> written) {
    PCollection<KV<Integer, Receipt>> pages =
        written.apply(
            "Merge row files",
            new MergeFiles<>(
                job.workspace(),
                steps,
                Receipt::indexFiles,
                HashedFile::merge,
                Receipt::withIndexFiles));
    return pages
        .apply("Share out the buckets", steps.fork(all -> IndexShare.split(all, job)))
        .apply("Write each share", steps.each(share -> share.write(job)))
        .apply("Add up the receipts", steps.join(pages, this::addUp));
  }

  private Receipt addUp(Receipt pages, List<Receipt> shares) {
    Receipt sum = pages.plus(shares);
    return shares.isEmpty() || !sum.meta().compact()
        ? sum
        : sum.joined(new TreeWriter(job, sum.meta()).joinIndex(sum.unjoined()));
  }
}
