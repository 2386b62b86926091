package dev.prepage.store;

import dev.prepage.model.PrepageException;
import dev.prepage.store.address.StoreUri;
import dev.prepage.store.griddb.GridDbSource;
import dev.prepage.store.redis.RedisAddress;
import dev.prepage.store.redis.bucket.RedisLoader;
import dev.prepage.store.redis.bucket.RedisSource;
import dev.prepage.store.riak.RiakLoader;
import dev.prepage.store.riak.RiakSource;
import dev.prepage.store.source.BucketLoader;
import dev.prepage.store.source.Source;
import dev.prepage.store.source.StoreRequest;

/** Chooses a store by its URI's scheme. */
public final class Stores {
  private Stores() {}

  /** Whether the text is a URI rather than a path, even if no store has its scheme. */
  public static boolean isStoreUri(String text) {
    return StoreUri.schemeOf(text).isPresent();
  }

  /** The bucket, to read. */
  public static Source source(StoreRequest request) {
    String scheme = StoreUri.schemeOf(request.uri()).orElse("");
    if (RedisAddress.SCHEMES.contains(scheme)) {
      return RedisSource.open(request);
    }
    return switch (scheme) {
      case "riak" -> RiakSource.open(request);
      case "griddb" -> GridDbSource.open(request);
      default ->
          throw PrepageException.usage(
              "cannot read from "
                  + scheme
                  + "://: name files, or a redis://, riak:// or griddb:// URI");
    };
  }

  /** The bucket, to put entries into. The caller closes the loader. */
  public static BucketLoader loader(StoreRequest request) {
    String scheme = StoreUri.schemeOf(request.uri()).orElse("");
    if (RedisAddress.SCHEMES.contains(scheme)) {
      return RedisLoader.open(request);
    }
    if (scheme.equals("riak")) {
      return RiakLoader.open(request);
    }
    throw PrepageException.usage("--into must be a Redis or Riak URI, such as redis://HOST:PORT");
  }
}
