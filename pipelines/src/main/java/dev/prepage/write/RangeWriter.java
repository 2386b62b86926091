package dev.prepage.write;

import dev.prepage.model.PrepageException;
import dev.prepage.model.page.StoredMeta;
import dev.prepage.runs.IndexFiles;
import dev.prepage.store.pages.ListingKeys;
import dev.prepage.store.pages.PageWriter;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Sends one range's pages to Redis, and files the index's rows for the next step. */
final class RangeWriter {
  static final int PAGES_PER_REPORT = 64;

  private final WriteJob job;
  private final TargetRange target;
  private final LongConsumer progress;
  private final IndexFiles indexRows;
  private @Nullable PrepageException refusal;

  RangeWriter(WriteJob job, TargetRange target, LongConsumer progress) {
    this.job = job;
    this.target = target;
    this.progress = progress;
    indexRows = new IndexFiles(job.workspace());
  }

  Receipt write() {
    StoredMeta meta = target.meta();
    ListingKeys keys = job.keys(meta);
    var pages = new PageAssembler(target, job.workspace());
    long written = 0;
    try (PageWriter redis = PageWriter.open(job.address())) {
      while (assembleNext(pages)) {
        redis.put(keys.page(meta.generation(), pages.number(), pages.group()), pages.page());
        if (meta.indexBuckets() > 0) {
          index(pages);
        }
        if (++written % PAGES_PER_REPORT == 0) {
          progress.accept(PAGES_PER_REPORT);
        }
      }
      redis.finish();
    }
    progress.accept(written % PAGES_PER_REPORT);
    return new Receipt(
        meta, pages.rows(), written, indexRows.finish(), 0, 0, TreeParts.NONE, refusal);
  }

  private boolean assembleNext(PageAssembler pages) {
    try {
      return pages.next();
    } catch (PrepageException e) {
      if (e.kind() != PrepageException.Kind.REFUSED) {
        throw e;
      }
      refusal = e;
      return false;
    }
  }

  private void index(PageAssembler pages) {
    for (int i = 0; i < pages.entries(); i++) {
      indexRows.end(pages.appendIndexRow(i, indexRows.begin()));
    }
  }
}
