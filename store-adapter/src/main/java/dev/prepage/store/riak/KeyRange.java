package dev.prepage.store.riak;

import com.google.protobuf.ByteString;
import dev.prepage.store.source.EntrySink;
import dev.prepage.store.source.Partition;
import dev.prepage.store.source.PartitionReader;
import dev.prepage.store.source.StoreKeys;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The keys from the first mark up to but not including the end.
 *
 * @param index the range's place among the bucket's ranges
 * @param marks evenly spaced keys at which one fold may stop and the next begin
 * @param end null for the bucket's last range
 * @param byGets whether each key is asked of all its replicas, which is slower than folding
 */
record KeyRange(
    RiakBucket bucket, int index, List<ByteString> marks, @Nullable ByteString end, boolean byGets)
    implements Partition {

  @Override
  public String name() {
    if (index > 0) {
      return bucket.name() + " from " + StoreKeys.text(marks.get(0).toByteArray());
    }
    return end == null ? bucket.name() : bucket.name() + " from the start";
  }

  @Override
  public PartitionReader open() {
    return byGets ? new GetReader(bucket, index, this::list) : new FoldReader(this);
  }

  /** From one mark to another, where the end counts as the mark after the last. */
  KeySpan span(int from, int to) {
    return new KeySpan(marks.get(from), to == marks.size() ? end : marks.get(to));
  }

  private List<ByteString> list(RiakClient client, EntrySink sink) {
    KeySpan whole = span(0, marks.size());
    return KeyCensus.take(
            KeyCensus.THOROUGH,
            client,
            bucket.timeout(),
            sink,
            (riak, keys) -> riak.listKeys(whole, keys))
        .keys();
  }
}
