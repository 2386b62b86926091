package dev.prepage.store.riak;

import com.google.protobuf.ByteString;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Compares two folds and some listings of the same keys. They differ where a key was written
 * meanwhile, or where they asked different replicas and one of those lags.
 */
final class Comparison {
  /** Allows for a write that is still on its way to a replica, and for clocks that differ. */
  private static final Duration RECENT = Duration.ofSeconds(5);

  private final Instant recently;
  private final Map<ByteString, RiakObject.Version> first = new HashMap<>();
  private final Map<ByteString, RiakObject.Version> secondIfDisputed = new HashMap<>();
  private final Set<ByteString> agreed = new HashSet<>();

  Comparison(Instant began) {
    recently = began.minus(RECENT);
  }

  void addToFirstFold(ByteString key, RiakObject object) {
    first.put(key, object.version());
  }

  /** Takes an object of the second fold. If this returns false, the key is disputed. */
  boolean confirms(ByteString key, RiakObject object, KeyCensus listed) {
    RiakObject.Version version = object.version();
    if (version.equals(first.get(key)) && listed.isInEveryListing(key)) {
      agreed.add(key);
      return true;
    }
    secondIfDisputed.put(key, version);
    return false;
  }

  /** The keys that were seen anywhere and not confirmed, in order. */
  List<ByteString> disputed(KeyCensus listed) {
    return Stream.of(first.keySet(), secondIfDisputed.keySet(), listed.keys())
        .flatMap(keys -> keys.stream().filter(key -> !agreed.contains(key)))
        .distinct()
        .sorted(KeySample.KEY_ORDER)
        .toList();
  }

  /**
   * Whether nothing but a lagging replica explains the dispute: there was no recent write, and it
   * is not about a deletion that Riak has been reaping.
   *
   * @param settled what all replicas have together
   */
  boolean showsLag(ByteString key, RiakObject settled) {
    List<RiakObject.Version> seen =
        Stream.of(first.get(key), secondIfDisputed.get(key), settled.version())
            .filter(Objects::nonNull)
            .toList();
    return !settled.isAbsent()
        && seen.stream().anyMatch(RiakObject.Version::live)
        && seen.stream().noneMatch(version -> version.written().isAfter(recently));
  }
}
