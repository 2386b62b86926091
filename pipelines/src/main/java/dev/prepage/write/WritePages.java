package dev.prepage.write;

import dev.prepage.model.page.GroupTotal;
import dev.prepage.runs.HashedFile;
import dev.prepage.steps.Steps;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;

/** Writes the pages or the blocks of each range, and leaves the index's rows in files. */
final class WritePages
    extends PTransform<PCollection<KV<Integer, Target>>, PCollection<KV<Integer, Receipt>>> {
  private static final long serialVersionUID = 1;

  private final WriteJob job;
  private final Steps steps;

  WritePages(WriteJob job, Steps steps) {
    this.job = job;
    this.steps = steps;
  }

  @Override
  public PCollection<KV<Integer, Receipt>> expand(PCollection<KV<Integer, Target>> targets) {
    return targets
        .apply("List the ranges", steps.fork(TargetRange::all))
        .apply("Write each range", steps.each(this::write))
        .apply("Add up the receipts", steps.join(targets, this::addUp));
  }

  private Receipt write(TargetRange range) {
    LongConsumer progress = steps.supervisor()::advance;
    return range.meta().compact()
        ? new CompactRangeWriter(job, range, progress).write()
        : new RangeWriter(job, range, progress).write();
  }

  private Receipt addUp(Target target, List<Receipt> ranges) {
    Receipt sum = Receipt.sum(target.meta(), ranges);
    if (!target.meta().compact() || sum.refusal() != null) {
      return sum;
    }
    List<HashedFile> notes =
        Stream.concat(sum.indexFiles().stream(), target.plan().facts().files().stream()).toList();
    Iterable<GroupTotal> groups = target.plan().directory(job.workspace().temp());
    return sum.withIndexFiles(notes)
        .joined(new TreeWriter(job, target.meta()).joinEntries(sum.unjoined(), groups));
  }
}
