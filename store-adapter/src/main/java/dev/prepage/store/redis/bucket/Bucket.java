package dev.prepage.store.redis.bucket;

import dev.prepage.model.PrepageException;
import dev.prepage.store.pages.ListingKeys;
import dev.prepage.store.source.StoreKeys;
import dev.prepage.store.source.StoreRequest;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Which Redis keys make up a bucket, and what their entries are called. */
final class Bucket implements Serializable {
  private static final long serialVersionUID = 1;

  /** In place of a prefix. An empty one is refused, since an unset variable gives that. */
  private static final String EVERY_KEY = "*";

  private static final Pattern WILDCARD = Pattern.compile("[*?\\[]");

  private final String prefix;
  private final byte[] prefixBytes;
  private final String pagePrefix;
  private final boolean overlapsOwnKeys;
  private final List<Pattern> skipped;
  private final @Nullable Set<String> usedFields;

  Bucket(StoreRequest request) {
    this(request, null);
  }

  /** A null for the used fields stands for all. */
  Bucket(StoreRequest request, @Nullable Set<String> usedFields) {
    this.usedFields = usedFields == null ? null : Set.copyOf(usedFields);
    if (request.values(RedisProvider.BUCKET).size() != 1) {
      throw PrepageException.usage(
          "Redis needs one --bucket: the prefix that its keys share, such as --bucket post:");
    }
    String named = request.values(RedisProvider.BUCKET).get(0);
    if (named.isEmpty()) {
      throw PrepageException.usage(
          "--bucket is empty: name the prefix that the keys share, such as --bucket post:, or write --bucket '*' to mean every key of the database");
    }
    prefix = named.equals(EVERY_KEY) ? "" : named;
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

  /** Whether the build has a use for this field of a hash. */
  boolean uses(String field) {
    return usedFields == null || usedFields.contains(field);
  }

  boolean skipsKeys() {
    return !skipped.isEmpty();
  }

  /** What to tell a user who wrote a pattern for the prefix. */
  Optional<String> patternAdvice() {
    Matcher wildcard = WILDCARD.matcher(prefix);
    if (!wildcard.find()) {
      return Optional.empty();
    }
    String literal = wildcard.start() == 0 ? EVERY_KEY : prefix.substring(0, wildcard.start());
    return Optional.of(
        "no key starts with \"%s\": --bucket is a literal prefix and not a pattern, so write --bucket '%s'"
            .formatted(prefix, literal));
  }

  boolean isOwn(Key key) {
    return overlapsOwnKeys && ListingKeys.isOwn(pagePrefix, nameOf(key));
  }

  String nameOf(Key key) {
    return prefix + key.entryKey();
  }
}
