package dev.prepage.store.redis.bucket;

import dev.prepage.store.redis.RedisAddress;
import dev.prepage.store.source.BucketLoader;
import dev.prepage.store.source.KeyList;
import dev.prepage.store.source.Source;
import dev.prepage.store.source.SourceOption;
import dev.prepage.store.source.SourceProvider;
import dev.prepage.store.source.StoreRequest;
import java.util.Comparator;
import java.util.List;

/** Buckets in Redis: the keys with one prefix. */
public final class RedisProvider implements SourceProvider {
  static final SourceOption BUCKET =
      SourceOption.of("bucket", "B", "In Redis, a key prefix, or * for every key.");
  static final SourceOption SKIP_KEYS =
      SourceOption.of("skip-keys", "GLOB", "Redis keys that are not entries. Repeatable.")
          .asRepeatable();

  @Override
  public List<String> uriStarts() {
    return RedisAddress.SCHEMES.stream()
        .sorted(Comparator.comparing(String::length))
        .map(scheme -> scheme + "://")
        .toList();
  }

  @Override
  public List<SourceOption> options() {
    return List.of(BUCKET, SKIP_KEYS, KeyList.OPTION);
  }

  @Override
  public Source source(StoreRequest request) {
    return RedisSource.open(request);
  }

  @Override
  public BucketLoader loader(StoreRequest request) {
    return RedisLoader.open(request);
  }
}
