package dev.prepage.store.riak;

import com.google.protobuf.ByteString;
import dev.prepage.store.source.EntrySink;
import dev.prepage.store.source.Partition;
import dev.prepage.store.source.PartitionReader;
import java.time.Duration;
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
    return new GetReader(bucket, 0, this::list);
  }

  private List<ByteString> list(RiakClient client, EntrySink sink) {
    Duration silence = bucket.timeout().multipliedBy(TIMEOUTS_OF_SILENCE);
    return KeyCensus.take(KeyCensus.THOROUGH, client, silence, sink, RiakProtocol::listKeys).keys();
  }
}
