package dev.prepage.store.riak;

import com.google.protobuf.ByteString;
import dev.prepage.store.source.EntrySink;
import dev.prepage.store.source.PartitionReader;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Reads keys with one get each, many at a time and from all hosts. A get waits for every replica:
 * those that lag could make up a quorum.
 */
final class GetReader implements PartitionReader {
  private static final int KEYS_PER_BATCH = 1_000;

  private final RiakClient client;
  private final BiFunction<RiakClient, EntrySink, List<ByteString>> findKeys;
  private final ParallelCalls calls = new ParallelCalls();
  private @Nullable List<ByteString> keys;
  private int read;

  /** The first batch asks {@code findKeys} which keys to read. */
  GetReader(
      RiakBucket bucket,
      int firstHost,
      BiFunction<RiakClient, EntrySink, List<ByteString>> findKeys) {
    this.client = new RiakClient(bucket, firstHost);
    this.findKeys = findKeys;
  }

  @Override
  public boolean readBatch(EntrySink sink) {
    if (keys == null) {
      keys = findKeys.apply(client, sink);
    }
    int count = Math.min(KEYS_PER_BATCH, keys.size() - read);
    calls.run(
        keys.subList(read, read + count),
        key -> client.call(riak -> riak.getFromAllReplicas(key)),
        (key, object) -> object.giveTo(sink, key));
    sink.progress(count);
    read += count;
    return read < keys.size();
  }

  @Override
  public void close() {
    calls.close();
    client.close();
  }
}
