package dev.prepage.store.riak;

import com.google.protobuf.ByteString;
import dev.prepage.store.source.EntrySink;
import dev.prepage.store.source.Partition;
import dev.prepage.store.source.PartitionReader;
import java.util.ArrayList;
import java.util.List;

/**
 * A whole bucket whose backend cannot fold. It is one partition, because every listing makes Riak
 * walk the keys of all its buckets.
 */
record UnsortedBucket(RiakBucket bucket) implements Partition {
  // Riak sends nothing while it walks the keys of other buckets.
  private static final int TIMEOUTS_OF_SILENCE = 15;

  @Override
  public String name() {
    return bucket.name();
  }

  @Override
  public PartitionReader open() {
    return new GetReader(bucket, this::list);
  }

  /** Finishes before the first get: a list has no order, so one that breaks off starts anew. */
  private List<ByteString> list(RiakClient client, EntrySink sink) {
    var keys = new ArrayList<ByteString>();
    client.call(
        bucket.timeout().multipliedBy(TIMEOUTS_OF_SILENCE),
        () -> 0,
        riak -> {
          keys.clear();
          riak.listKeys(
              key -> {
                keys.add(key);
                sink.progress(0); // Lets a cancelled build stop here.
              });
          return true;
        });
    return keys.stream().sorted(KeySample.KEY_ORDER).distinct().toList();
  }
}
