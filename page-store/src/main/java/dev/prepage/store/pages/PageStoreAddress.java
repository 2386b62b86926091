package dev.prepage.store.pages;

import dev.prepage.store.redis.RedisAddress;
import java.io.Serializable;

/** Where pages are published: a Redis, and the prefix of every key there. Holds no password. */
public record PageStoreAddress(RedisAddress redis, String prefix) implements Serializable {
  public static final String DEFAULT_PREFIX = "prepage";

  public PageStoreAddress {
    ListingKeys.checkPrefix(prefix);
  }

  /** A password that the URI lacks comes from {@code PREPAGE_REDIS_PASSWORD} or its file. */
  public static PageStoreAddress of(String uri, String prefix) {
    return new PageStoreAddress(RedisAddress.parse(uri, "PREPAGE_REDIS_PASSWORD"), prefix);
  }
}
