package dev.prepage.write;

import dev.prepage.model.PrepageException;
import dev.prepage.model.page.StoredMeta;
import dev.prepage.plan.ranges.Plan;
import dev.prepage.runs.HashedFile;
import dev.prepage.runs.RowTotals;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What Redis accepted from one task or, added up, from all of a listing's.
 *
 * @param indexFiles the index's rows, in the order of the pages
 * @param refusal travels as data, so that the other listings of a job go on
 */
public record Receipt(
    StoredMeta meta,
    RowTotals rows,
    long pages,
    List<HashedFile> indexFiles,
    long indexRows,
    long indexBuckets,
    TreeParts unjoined,
    @Nullable PrepageException refusal)
    implements Serializable {
  static Receipt sum(StoredMeta meta, List<Receipt> parts) {
    return new Receipt(
        meta,
        RowTotals.sum(parts.stream().map(Receipt::rows)),
        parts.stream().mapToLong(Receipt::pages).sum(),
        parts.stream().flatMap(part -> part.indexFiles.stream()).toList(),
        parts.stream().mapToLong(Receipt::indexRows).sum(),
        parts.stream().mapToLong(Receipt::indexBuckets).sum(),
        TreeParts.sum(parts.stream().map(Receipt::unjoined).toList()),
        parts.stream().flatMap(part -> Stream.ofNullable(part.refusal)).findFirst().orElse(null));
  }

  Receipt plus(List<Receipt> later) {
    return sum(meta, Stream.concat(Stream.of(this), later.stream()).toList());
  }

  Receipt withIndexFiles(List<HashedFile> files) {
    return new Receipt(meta, rows, pages, files, indexRows, indexBuckets, unjoined, refusal);
  }

  /** With the meta that names the root of the tree that its parts have become. */
  Receipt joined(StoredMeta withRoot) {
    return new Receipt(
        withRoot, rows, pages, indexFiles, indexRows, indexBuckets, TreeParts.NONE, refusal);
  }

  /** Throws unless exactly what was planned has been written. */
  public void reconcile(Plan plan) {
    if (refusal != null) {
      throw refusal;
    }
    RowTotals planned = plan.kept();
    if (pages != plan.pages()
        || rows.rows() != planned.rows()
        || rows.digest() != planned.digest()
        || indexBuckets != meta.indexBuckets()
        || indexRows != (plan.listing().indexed() ? planned.rows() : 0)) {
      throw PrepageException.failed(
          ("what was written (%s pages, %s entries) is not what was planned (%s pages, %s entries);"
                  + " something may have changed the temp files")
              .formatted(pages, rows.rows(), plan.pages(), planned.rows()));
    }
  }
}
