package dev.prepage.store.riak;

import com.google.protobuf.ByteString;
import dev.prepage.model.PrepageException;
import dev.prepage.store.source.BucketMovedException;
import dev.prepage.store.source.EntrySink;
import dev.prepage.store.source.PartitionReader;
import dev.prepage.store.source.StoreKeys;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.function.BiConsumer;

/**
 * Reads a key range in short spans, each listed several times and then folded, and gives up as soon
 * as a replica lacks a key. Riak keeps in memory all of a fold that its reader has not taken yet,
 * so a span covers only as many marks as should make a few megabytes.
 */
final class FoldReader implements PartitionReader {
  private static final long BYTES_PER_FOLD = 4 << 20;
  private static final int METADATA_BYTES = 200;
  private static final int GROWTH = 8;

  /** All of them together cost Riak less than the fold. */
  private static final int LISTINGS = 15;

  /** Allows for a write that is still on its way to a replica, and for clocks that differ. */
  private static final Duration RECENT = Duration.ofSeconds(5);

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
    marksPerFold = (int) Math.min(fitting, (long) GROWTH * marks);
    mark += marks;
    return mark < range.marks().size();
  }

  /** Returns the size of the fold. */
  private long read(KeySpan span, EntrySink sink) {
    Instant recently = Instant.now().minus(RECENT);
    KeyCensus listed =
        KeyCensus.take(
            LISTINGS, client, bucket.timeout(), sink, (riak, keys) -> riak.listKeys(span, keys));
    var disputed = new LinkedHashSet<>(listed.keys());
    long bytes =
        new Fold(
                span,
                (key, object) -> {
                  if (listed.isInEveryListing(key)) {
                    disputed.remove(key);
                    object.giveTo(sink, key);
                  } else {
                    disputed.add(key);
                  }
                })
            .run();
    calls.run(
        List.copyOf(disputed),
        key -> client.call(riak -> riak.getFromAllReplicas(key)),
        (key, object) -> {
          // Any other key was written or deleted meanwhile.
          if (object.isOlderThan(recently)) {
            throw lagging(key);
          }
          object.giveTo(sink, key);
        });
    sink.progress(listed.size());
    return bytes;
  }

  private BucketMovedException lagging(ByteString key) {
    return new BucketMovedException(
        bucket
            + ": a replica lacks the key \""
            + StoreKeys.text(key.toByteArray())
            + "\", as during handoff, so folds could give old values");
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
