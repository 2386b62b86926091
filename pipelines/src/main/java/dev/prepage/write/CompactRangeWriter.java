package dev.prepage.write;

import dev.prepage.model.Bytes;
import dev.prepage.model.Limits;
import dev.prepage.model.PrepageException;
import dev.prepage.model.order.OrderKeys;
import dev.prepage.model.page.Item;
import dev.prepage.model.page.StoredMeta;
import dev.prepage.plan.ranges.PageWalk;
import dev.prepage.runs.IndexFiles;
import dev.prepage.runs.RowTotals;
import dev.prepage.runs.RunCursor;
import dev.prepage.store.tree.IndexRow;
import dev.prepage.store.tree.NewRow;
import dev.prepage.store.tree.TreeKind;
import dev.prepage.store.tree.TreePart;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Writes the entries of one range's pages as a part of a tree, and files notes for the index. */
final class CompactRangeWriter {
  private final WriteJob job;
  private final TargetRange target;
  private final LongConsumer progress;
  private final boolean indexed;
  private final IndexFiles index;
  private final RowTotals rows = new RowTotals();
  private final NewRow row = new NewRow();
  private final Bytes key = new Bytes();
  private long pages;
  private @Nullable PrepageException refusal;

  CompactRangeWriter(WriteJob job, TargetRange target, LongConsumer progress) {
    this.job = job;
    this.target = target;
    this.progress = progress;
    indexed = job.isIndexed(target.meta());
    index = new IndexFiles(job.workspace());
  }

  Receipt write() {
    StoredMeta meta = target.meta();
    TreeParts part =
        new TreeWriter(job, meta).writePart(TreeKind.ENTRIES, target.number(), this::addPages);
    progress.accept(pages % RangeWriter.PAGES_PER_REPORT);
    long all = target.owesEmptyPage() ? 1 : pages;
    return new Receipt(meta, rows, all, index.finish(), 0, 0, part, refusal);
  }

  private void addPages(TreePart tree) {
    PageWalk walk = PageWalk.ofRowsAndItems(target.range(), job.workspace());
    while (refusal == null && walk.nextPage()) {
      addPage(walk, tree);
      if (++pages % RangeWriter.PAGES_PER_REPORT == 0) {
        progress.accept(RangeWriter.PAGES_PER_REPORT);
      }
    }
  }

  /** A reader puts the page together, so it has the same limit as a stored one. */
  private void addPage(PageWalk walk, TreePart tree) {
    long bytes = 0;
    for (int i = 0, entries = walk.entries(); i < entries; i++) {
      RunCursor entry = walk.row(i);
      bytes += entry.itemLength() + ",".length();
      if (bytes > Limits.PAGE_BYTES) {
        refusal = PageAssembler.tooLarge(walk);
        return;
      }
      entry.appendOrderKey(row.key().clear());
      entry.appendItem(row.value().clear());
      entry.addTo(rows);
      tree.add(row.complete(entry.groupLength(), entry.hash()));
      if (indexed) {
        notePlace(entry.groupLength());
      }
    }
  }

  private void notePlace(int groupLength) {
    key.clear();
    for (String part : new Item(row.value().array(), 0, row.value().length()).key()) {
      OrderKeys.appendPart(key, part);
    }
    IndexRow.appendPlace(index.begin(), key, row.key(), groupLength);
    index.end(IndexRow.hashOf(key.array(), 0, key.length()));
  }
}
