package dev.prepage.store.pages;

import dev.prepage.store.redis.RedisAddress;
import java.io.Serializable;

/** Where pages are published: a Redis, and the prefix of every key there. Holds no password. */
public final class PageStoreAddress implements Serializable {
  public static final String DEFAULT_PREFIX = "prepage";

  private static final long serialVersionUID = 1;

  private final RedisAddress redis;
  private final String prefix;

  private PageStoreAddress(RedisAddress redis, String prefix) {
    ListingKeys.checkPrefix(prefix);
    this.redis = redis;
    this.prefix = prefix;
  }

  /** A password that the URI lacks comes from {@code PREPAGE_REDIS_PASSWORD} or its file. */
  public static PageStoreAddress of(String uri, String prefix) {
    return new PageStoreAddress(RedisAddress.parse(uri, "PREPAGE_REDIS_PASSWORD"), prefix);
  }

  public String prefix() {
    return prefix;
  }

  RedisAddress redis() {
    return redis;
  }

  @Override
  public String toString() {
    return redis + ", prefix " + prefix;
  }
}
