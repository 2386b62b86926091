package dev.prepage.store.redis.bucket;

import dev.prepage.model.PrepageException;
import dev.prepage.store.pages.ListingKeys;
import dev.prepage.store.source.StoreKeys;
import dev.prepage.store.source.StoreRequest;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;

/** Which Redis keys make up a bucket, and what their entries are called. */
final class Bucket implements Serializable {
  private static final long serialVersionUID = 1;

  private final String prefix;
  private final byte[] prefixBytes;
  private final String pagePrefix;
  private final boolean overlapsOwnKeys;
  private final List<Pattern> skipped;

  Bucket(StoreRequest request) {
    if (request.values(RedisProvider.BUCKET).size() != 1) {
      throw PrepageException.usage(
          "Redis needs one --bucket: the prefix that its keys share, such as --bucket post:");
    }
    prefix = request.values(RedisProvider.BUCKET).get(0);
    prefixBytes = StoreKeys.bytes(prefix);
    pagePrefix = request.pagePrefix();
    String ownPrefix = pagePrefix + ":";
    overlapsOwnKeys = ownPrefix.startsWith(prefix) || prefix.startsWith(ownPrefix);
    skipped = request.values(RedisProvider.SKIP_KEYS).stream().map(KeyGlob::compile).toList();
  }

  /** For SCAN's MATCH. */
  byte[] pattern() {
    return StoreKeys.bytes(KeyGlob.startingWith(prefix));
  }

  Key keyOf(byte[] redisKey) {
    return new Key(redisKey, StoreKeys.text(redisKey, prefixBytes.length));
  }

  Key keyOf(String entryKey) {
    byte[] rest = StoreKeys.bytes(entryKey);
    byte[] redisKey = Arrays.copyOf(prefixBytes, prefixBytes.length + rest.length);
    System.arraycopy(rest, 0, redisKey, prefixBytes.length, rest.length);
    return new Key(redisKey, entryKey);
  }

  /** A pattern may be written for the whole key or for the entry's. */
  boolean holds(Key key) {
    for (Pattern glob : skipped) {
      if (glob.matcher(key.entryKey()).matches() || glob.matcher(nameOf(key)).matches()) {
        return false;
      }
    }
    return !isOwn(key);
  }

  boolean isOwn(Key key) {
    return overlapsOwnKeys && ListingKeys.isOwn(pagePrefix, nameOf(key));
  }

  String nameOf(Key key) {
    return prefix + key.entryKey();
  }
}
