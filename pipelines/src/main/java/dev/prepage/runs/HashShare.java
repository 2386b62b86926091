package dev.prepage.runs;

import dev.prepage.temp.TempFile;
import dev.prepage.temp.TempInput;
import dev.prepage.temp.TempStore;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * One task's share of some {@link HashedFile}s. All hashes are cut by their leading bits into equal
 * shards, each small enough to hold in memory, and a share is a stretch of these.
 *
 * @param shards how many there are in all: a power of two
 * @param endShard the one after its last
 */
public record HashShare(List<FileShare> slices, int shards, int firstShard, int endShard)
    implements Serializable {
  /** Sees one record. The array is valid during the call only. */
  @FunctionalInterface
  public interface RecordVisitor {
    /** The source is the number of the file that the record first stood in, before any merge. */
    void record(int source, long hash, byte[] bytes, int offset, int length);
  }

  /** What the share takes of one file. */
  public record FileShare(TempFile file, long from, long to, int firstSource)
      implements Serializable {}

  /** Shares out all hashes, in ascending order, among one task or more. */
  public static List<HashShare> split(List<HashedFile> files, long mostShards, Sizes sizes) {
    long bytes = HashedFile.bytes(files);
    long wanted = Math.min(bytes / sizes.shardBytes(), Math.min(mostShards, HashedRecords.SLOTS));
    int shards = (int) Long.highestOneBit(Math.max(1, wanted));
    int parts = Math.min(shards, HashedFile.PARTS);
    int tasks = (int) Math.min(parts, Math.max(0, bytes - 1) / sizes.taskBytes(bytes) + 1);
    IntUnaryOperator firstOf = task -> task * parts / tasks * (shards / parts);
    return IntStream.range(0, tasks)
        .mapToObj(task -> of(files, shards, firstOf.applyAsInt(task), firstOf.applyAsInt(task + 1)))
        .toList();
  }

  static HashShare of(List<HashedFile> files, int shards, int firstShard, int endShard) {
    var slices = new ArrayList<FileShare>();
    int sources = 0;
    for (HashedFile each : files) {
      long from = each.startOf(firstShard * HashedFile.PARTS / shards);
      long to = each.startOf(endShard * HashedFile.PARTS / shards);
      slices.add(new FileShare(each.file(), from, to, sources));
      sources += each.sources();
    }
    return new HashShare(slices, shards, firstShard, endShard);
  }

  /** How much one of its shards holds on average. */
  public int shardBytes() {
    long bytes = slices.stream().mapToLong(slice -> slice.to - slice.from).sum();
    return (int) Math.min(Integer.MAX_VALUE, bytes / (endShard - firstShard));
  }

  /**
   * Visits the records shard by shard, and tells when a shard is complete. Records with one hash
   * come in the order of the files, and then in that of their writing.
   */
  public void read(Workspace workspace, RecordVisitor visitor, IntConsumer afterShard) {
    int window = workspace.sizes().windowBytes(slices.size());
    List<SliceReader> readers =
        slices.stream().map(slice -> new SliceReader(workspace.temp(), slice, window)).toList();
    for (int shard = firstShard; shard < endShard; shard++) {
      for (SliceReader reader : readers) {
        reader.visitBelow((shard + 1) * (HashedRecords.SLOTS / shards), visitor);
      }
      afterShard.accept(shard);
    }
  }

  private static final class SliceReader {
    private final FileShare slice;
    private final TempInput in;
    private long position;

    SliceReader(TempStore temp, FileShare slice, int windowBytes) {
      this.slice = slice;
      in = new TempInput(temp, slice.file, slice.from, slice.to, windowBytes);
      position = slice.from;
    }

    void visitBelow(int endSlot, RecordVisitor visitor) {
      while (position < slice.to) {
        int at = in.load(position, HashedRecords.HEADER_BYTES);
        long hash = HashedRecords.hashAt(in.array(), at);
        if (HashedRecords.slotOf(hash) >= endSlot) {
          return;
        }
        int size = HashedRecords.sizeAt(in.array(), at);
        int source = slice.firstSource + HashedRecords.sourceAt(in.array(), at);
        int body = in.load(position, size) + HashedRecords.HEADER_BYTES;
        visitor.record(source, hash, in.array(), body, size - HashedRecords.HEADER_BYTES);
        position += size;
      }
    }
  }
}
