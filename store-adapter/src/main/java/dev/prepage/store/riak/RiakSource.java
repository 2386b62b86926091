package dev.prepage.store.riak;

import dev.prepage.model.EntryTraits;
import dev.prepage.store.source.KeyList;
import dev.prepage.store.source.Scan;
import dev.prepage.store.source.Source;
import dev.prepage.store.source.StoreRequest;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A Riak bucket, listed and fetched by key, or on request folded while its replicas agree. */
public final class RiakSource implements Source {
  private static final EntryTraits TRAITS = new EntryTraits(1, true, false, "@modified");

  private final RiakBucket bucket;
  private final @Nullable Path keysFile;

  /** A fold that meets a lagging replica ends its read, and the next read must not fold. */
  private volatile boolean lastReadIsUnfinished;

  private RiakSource(RiakBucket bucket, @Nullable Path keysFile) {
    this.bucket = bucket;
    this.keysFile = keysFile;
  }

  /** Checks the request without connecting. */
  public static Source open(StoreRequest request) {
    return new RiakSource(RiakBucket.of(request), request.path(KeyList.OPTION).orElse(null));
  }

  @Override
  public EntryTraits traits() {
    return TRAITS;
  }

  @Override
  public String description() {
    return bucket.toString();
  }

  @Override
  public boolean reads(Path file) {
    return KeyList.isList(file, keysFile);
  }

  @Override
  public Scan scan() {
    if (keysFile != null) {
      return NamedKeys.scan(bucket, keysFile);
    }
    try (var client = new RiakClient(bucket, 0)) {
      if (!client.call(RiakProtocol::canFold)) {
        return new CountedScan(List.of(new UnsortedBucket(bucket)), 0);
      }
      CountedScan ranges = KeyRanges.scan(bucket, client, !bucket.folds() || lastReadIsUnfinished);
      lastReadIsUnfinished = true;
      return new CountedScan(
          ranges.partitions(), ranges.size(), () -> lastReadIsUnfinished = false);
    }
  }
}
