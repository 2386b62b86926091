package dev.prepage.build;

import dev.prepage.model.Bytes;
import dev.prepage.model.page.CompactTrees;
import dev.prepage.model.page.StoredMeta;
import dev.prepage.plan.ranges.Plan;
import dev.prepage.runs.RowTotals;
import dev.prepage.store.tree.Compression;
import dev.prepage.temp.TempStore;
import dev.prepage.write.Target;

/** About how much a listing takes in the compact layout, from a sample of its entries. */
final class CompactEstimate {
  private static final int SAMPLE_BYTES = 256 << 10;

  /** A group's row, and about what its values add to the blocks of its entries. */
  private static final int GROUP_BYTES = 16;

  private CompactEstimate() {}

  /**
   * The generation as a compact one that is not yet written.
   *
   * @param sharedBytes the most that it can take over from the generation before
   */
  static StoredMeta of(Target target, long sharedBytes, TempStore temp) {
    Plan plan = target.plan();
    RowTotals kept = plan.kept();
    Bytes sample = plan.sampleItems(SAMPLE_BYTES, temp);
    long bytes =
        (long) (kept.itemBytes() * Compression.shareLeftOf(sample))
            + (plan.listing().indexed() ? kept.keyBytes() : 0)
            + plan.groups() * GROUP_BYTES;
    return target
        .meta()
        .withTrees(new CompactTrees("", "", "", Math.max(0, bytes - sharedBytes), 0));
  }
}
