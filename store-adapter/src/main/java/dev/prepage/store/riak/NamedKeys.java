package dev.prepage.store.riak;

import com.google.protobuf.ByteString;
import dev.prepage.store.source.KeyList;
import dev.prepage.store.source.Partition;
import dev.prepage.store.source.PartitionReader;
import dev.prepage.store.source.StoreKeys;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A stretch of the keys that {@code --keys} names. */
record NamedKeys(RiakBucket bucket, String name, List<ByteString> keys) implements Partition {
  private static final int KEYS_PER_PARTITION = 20_000;

  static CountedScan scan(RiakBucket bucket, Path file) {
    List<ByteString> keys =
        KeyList.read(file, 1).stream()
            .map(key -> ByteString.copyFrom(StoreKeys.bytes(key.get(0))))
            .distinct()
            .toList();
    var partitions = new ArrayList<Partition>();
    for (int from = 0; from < keys.size(); from += KEYS_PER_PARTITION) {
      int to = Math.min(from + KEYS_PER_PARTITION, keys.size());
      String name = bucket.name() + ", keys " + (from + 1) + " to " + to;
      partitions.add(new NamedKeys(bucket, name, List.copyOf(keys.subList(from, to))));
    }
    return new CountedScan(List.copyOf(partitions), keys.size());
  }

  @Override
  public PartitionReader open() {
    return new GetReader(bucket, 0, (client, sink) -> keys);
  }
}
