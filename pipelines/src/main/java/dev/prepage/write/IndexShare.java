package dev.prepage.write;

import dev.prepage.model.Bytes;
import dev.prepage.model.page.IndexDocument;
import dev.prepage.model.page.StoredMeta;
import dev.prepage.runs.HashShare;
import dev.prepage.runs.RowTotals;
import dev.prepage.store.pages.ListingKeys;
import dev.prepage.store.pages.PageWriter;
import dev.prepage.store.tree.IndexNotes;
import dev.prepage.store.tree.TreeKind;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;

/** One task's share of an index. */
record IndexShare(StoredMeta meta, HashShare rows) implements Serializable {
  static List<IndexShare> split(Receipt pages, WriteJob job) {
    StoredMeta meta = pages.meta();
    if (!job.isIndexed(meta) || pages.refusal() != null) {
      return List.of();
    }
    long mostShards = meta.compact() ? Long.MAX_VALUE : meta.indexBuckets();
    return HashShare.split(pages.indexFiles(), mostShards, job.workspace().sizes()).stream()
        .map(share -> new IndexShare(meta, share))
        .toList();
  }

  Receipt write(WriteJob job) {
    return meta.compact() ? writeTreePart(job) : writeBuckets(job);
  }

  private Receipt writeTreePart(WriteJob job) {
    var notes = new IndexNotes();
    TreeParts part =
        new TreeWriter(job, meta)
            .writePart(
                TreeKind.INDEX,
                rows.firstShard(),
                tree ->
                    rows.read(
                        job.workspace(),
                        (source, hash, note, offset, length) ->
                            notes.add(hash, note, offset, length),
                        shard -> notes.drainTo(tree::add)));
    return new Receipt(meta, new RowTotals(), 0, List.of(), notes.placeCount(), 0, part, null);
  }

  /**
   * Gathers the rows of each shard into buckets, and sends those to Redis. Every bucket is written,
   * empty or not, so that a missing one is known to be lost.
   */
  private Receipt writeBuckets(WriteJob job) {
    var buckets = new Bytes[(int) (meta.indexBuckets() / rows.shards())];
    Arrays.setAll(buckets, unused -> new Bytes(rows.shardBytes() / buckets.length).appendByte('['));
    ListingKeys keys = job.keys(meta);
    var written = new LongAdder();
    try (PageWriter redis = PageWriter.open(job.address())) {
      rows.read(
          job.workspace(),
          (source, hash, row, offset, length) -> {
            Bytes bucket =
                buckets[(int) (IndexDocument.bucketOf(hash, meta.indexBuckets()) % buckets.length)];
            (bucket.length() == 1 ? bucket : bucket.appendByte(',')).append(row, offset, length);
            written.increment();
          },
          shard -> {
            long number = (long) shard * buckets.length;
            for (Bytes bucket : buckets) {
              redis.put(keys.index(meta.generation(), number++), bucket.appendByte(']'));
              bucket.truncate(1);
            }
          });
      redis.finish();
    }
    long bucketCount = (long) (rows.endShard() - rows.firstShard()) * buckets.length;
    return new Receipt(
        meta, new RowTotals(), 0, List.of(), written.sum(), bucketCount, TreeParts.NONE, null);
  }
}
