package dev.prepage.steps;

import dev.prepage.runs.MergeGroups;
import dev.prepage.runs.Sizes;
import dev.prepage.runs.Workspace;
import java.util.List;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.SerializableBiFunction;
import org.apache.beam.sdk.transforms.SerializableFunction;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;

/**
 * Merges some of a listing's files if they are too many for the next stage to read side by side. Up
 * to {@link Sizes#mostFiles}, it runs no task.
 *
 * @param <F> a run, or a file of hashed records
 */
public final class MergeFiles<W, F>
    extends PTransform<PCollection<KV<Integer, W>>, PCollection<KV<Integer, W>>> {
  private static final long serialVersionUID = 1;

  private final Workspace workspace;
  private final Steps steps;
  private final SerializableFunction<W, List<F>> filesOf;
  private final SerializableBiFunction<Workspace, List<F>, F> merge;
  private final SerializableBiFunction<W, List<F>, W> withFiles;

  public MergeFiles(
      Workspace workspace,
      Steps steps,
      SerializableFunction<W, List<F>> filesOf,
      SerializableBiFunction<Workspace, List<F>, F> merge,
      SerializableBiFunction<W, List<F>, W> withFiles) {
    this.workspace = workspace;
    this.steps = steps;
    this.filesOf = filesOf;
    this.merge = merge;
    this.withFiles = withFiles;
  }

  @Override
  public PCollection<KV<Integer, W>> expand(PCollection<KV<Integer, W>> listings) {
    return listings
        .apply("Choose groups", steps.fork(this::groups))
        .apply("Merge each group", steps.each(this::mergeGroup))
        .apply("Replace the groups", steps.join(listings, this::replace));
  }

  private List<List<F>> groups(W listing) {
    return MergeGroups.of(filesOf.apply(listing), mostFiles());
  }

  private F mergeGroup(List<F> group) {
    return MergeGroups.mergeAll(group, mostFiles(), files -> merge.apply(workspace, files));
  }

  private W replace(W listing, List<F> merged) {
    return withFiles.apply(listing, MergeGroups.after(filesOf.apply(listing), mostFiles(), merged));
  }

  private int mostFiles() {
    return workspace.sizes().mostFiles();
  }
}
