package dev.prepage.store.riak;

import com.google.protobuf.ByteString;
import dev.prepage.model.PrepageException;
import dev.prepage.store.source.EntrySink;
import dev.prepage.store.source.PartitionReader;
import org.jspecify.annotations.Nullable;

/**
 * Reads a key range in several short folds. Riak keeps in memory all of a fold that its reader has
 * not taken yet, so each covers only as many marks as should make a few megabytes.
 */
final class FoldReader implements PartitionReader {
  private static final long BYTES_PER_FOLD = 4 << 20;
  private static final int METADATA_BYTES = 200;
  private static final int GROWTH = 8;
  private static final ByteString ZERO = ByteString.copyFrom(new byte[1]);

  private final KeyRange range;
  private final RiakClient client;
  private int mark;
  private int marksPerFold = 1;
  private @Nullable ByteString lastKey;
  private long bytesRead;

  FoldReader(KeyRange range) {
    this.range = range;
    this.client = new RiakClient(range.bucket(), range.index());
  }

  @Override
  public boolean readBatch(EntrySink sink) {
    int marks = range.marks().size();
    int endMark = Math.min(mark + marksPerFold, marks);
    ByteString end = endMark == marks ? range.end() : range.marks().get(endMark);
    long bytesBefore = bytesRead;
    client.call(
        range.bucket().timeout(),
        () -> bytesRead,
        riak -> {
          riak.fold(firstUnreadKey(), end, (key, object) -> take(key, object, end, sink));
          return true;
        });
    long fitting = BYTES_PER_FOLD * (endMark - mark) / Math.max(1, bytesRead - bytesBefore);
    marksPerFold = (int) Math.max(1, Math.min(fitting, (long) GROWTH * (endMark - mark)));
    mark = endMark;
    lastKey = null;
    return mark < marks;
  }

  /** A fold is sorted, so one that broke off is taken up just past the last key it gave. */
  private ByteString firstUnreadKey() {
    return lastKey == null ? range.marks().get(mark) : lastKey.concat(ZERO);
  }

  private void take(ByteString key, RiakObject object, @Nullable ByteString end, EntrySink sink) {
    boolean ascends =
        lastKey == null
            ? KeySample.KEY_ORDER.compare(key, range.marks().get(mark)) >= 0
            : KeySample.KEY_ORDER.compare(key, lastKey) > 0;
    if (!ascends || (end != null && KeySample.KEY_ORDER.compare(key, end) >= 0)) {
      throw PrepageException.failed(
          range.bucket() + ": Riak's fold gave keys out of order, so it may also have missed some");
    }
    object.giveTo(sink, key);
    sink.progress(1);
    lastKey = key;
    bytesRead += key.size() + object.size() + METADATA_BYTES;
  }

  @Override
  public void close() {
    client.close();
  }
}
