package dev.prepage.store.riak;

import dev.prepage.store.source.BucketLoader;
import dev.prepage.store.source.KeyList;
import dev.prepage.store.source.Source;
import dev.prepage.store.source.SourceOption;
import dev.prepage.store.source.SourceProvider;
import dev.prepage.store.source.StoreRequest;
import java.util.List;

/** Buckets in Riak. */
public final class RiakProvider implements SourceProvider {
  static final SourceOption BUCKET = SourceOption.of("bucket", "B", "In Riak, a bucket.");
  static final SourceOption BUCKET_TYPE =
      SourceOption.of("bucket-type", "T", "The Riak bucket type.");

  @Override
  public List<String> uriStarts() {
    return List.of("riak://");
  }

  @Override
  public List<SourceOption> options() {
    return List.of(BUCKET, BUCKET_TYPE, KeyList.OPTION);
  }

  @Override
  public Source source(StoreRequest request) {
    return RiakSource.open(request);
  }

  @Override
  public BucketLoader loader(StoreRequest request) {
    return RiakLoader.open(request);
  }
}
