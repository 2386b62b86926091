package dev.prepage.store.riak;

import com.google.protobuf.ByteString;
import dev.prepage.model.PrepageException;
import dev.prepage.store.source.BucketMovedException;
import dev.prepage.store.source.EntrySink;
import dev.prepage.store.source.PartitionReader;
import dev.prepage.store.source.StoreKeys;
import java.time.Instant;
import java.util.function.BiConsumer;

/**
 * Reads a key range in short spans, each folded twice and listed in between, and gives up as soon
 * as that shows a lagging replica. Riak keeps in memory all of a fold that its reader has not taken
 * yet, so a span covers only as many marks as should make a few megabytes.
 */
final class FoldReader implements PartitionReader {
  private static final long BYTES_PER_FOLD = 4 << 20;
  private static final int METADATA_BYTES = 200;
  private static final int GROWTH = 8;

  /** Each span is another chance to meet a lagging replica. */
  private static final int MOST_MARKS_PER_FOLD = 16;

  /** All of them together cost Riak less than one fold. */
  private static final int LISTINGS = 14;

  private final KeyRange range;
  private final RiakBucket bucket;
  private final RiakClient client;
  private final ParallelCalls calls = new ParallelCalls();
  private int mark;
  private int marksPerFold = 1;

  FoldReader(KeyRange range) {
    this.range = range;
    this.bucket = range.bucket();
    this.client = new RiakClient(bucket, range.index());
  }

  @Override
  public boolean readBatch(EntrySink sink) {
    int marks = Math.min(marksPerFold, range.marks().size() - mark);
    long bytes = read(range.span(mark, mark + marks), sink);
    long fitting = Math.max(1, BYTES_PER_FOLD * marks / Math.max(1, bytes));
    marksPerFold = (int) Math.min(fitting, Math.min(GROWTH * marks, MOST_MARKS_PER_FOLD));
    mark += marks;
    return mark < range.marks().size();
  }

  /** Returns the size of one fold. */
  private long read(KeySpan span, EntrySink sink) {
    var comparison = new Comparison(Instant.now());
    long bytes = new Fold(span, comparison::addToFirstFold).run();
    KeyCensus listed =
        KeyCensus.take(
            LISTINGS, client, bucket.timeout(), sink, (riak, keys) -> riak.listKeys(span, keys));
    new Fold(
            span,
            (key, object) -> {
              if (comparison.confirms(key, object, listed)) {
                object.giveTo(sink, key);
              }
            })
        .run();
    calls.run(
        comparison.disputed(listed),
        key -> client.call(riak -> riak.getFromAllReplicas(key)),
        (key, settled) -> {
          if (comparison.showsLag(key, settled)) {
            throw lagging(key);
          }
          settled.giveTo(sink, key);
        });
    sink.progress(listed.size());
    return bytes;
  }

  private BucketMovedException lagging(ByteString key) {
    return new BucketMovedException(
        bucket
            + ": the replicas of the key \""
            + StoreKeys.text(key.toByteArray())
            + "\" differ, as they do during handoff, so a fold could miss entries");
  }

  /** A fold is sorted, so one that broke off is taken up just past the last key it gave. */
  private final class Fold {
    private final BiConsumer<ByteString, RiakObject> objects;
    private KeySpan unread;
    private long bytes;

    Fold(KeySpan span, BiConsumer<ByteString, RiakObject> objects) {
      this.unread = span;
      this.objects = objects;
    }

    long run() {
      return client.call(
          bucket.timeout(),
          () -> bytes,
          riak -> {
            riak.fold(unread.start(), unread.end(), this::take);
            return bytes;
          });
    }

    private void take(ByteString key, RiakObject object) {
      if (!unread.contains(key)) {
        throw PrepageException.failed(
            bucket + ": Riak's fold gave keys out of order, so it may also have missed some");
      }
      objects.accept(key, object);
      unread = unread.after(key);
      bytes += key.size() + object.size() + METADATA_BYTES;
    }
  }

  @Override
  public void close() {
    calls.close();
    client.close();
  }
}
