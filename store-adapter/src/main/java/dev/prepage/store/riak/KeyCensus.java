package dev.prepage.store.riak;

import com.google.protobuf.ByteString;
import dev.prepage.store.source.EntrySink;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/**
 * The keys that many listings gave. A listing asks one replica of each key, and Riak chooses anew
 * for each, so a key that one replica of three lacks is missed by n listings with a chance of 3^-n.
 */
final class KeyCensus {
  /** One listing, in any order. */
  interface Lister {
    void list(RiakProtocol riak, Consumer<ByteString> keys) throws IOException;
  }

  /** Enough also where two replicas lag together, as when they share a node of a small cluster. */
  static final int THOROUGH = 24;

  /** A Bitcask listing walks the whole cluster's keys, which can take minutes. */
  private static final int FEWEST = 8;

  private static final Duration TIME_FOR_MORE = Duration.ofSeconds(20);

  private final Map<ByteString, Integer> timesListed = new HashMap<>();
  private int listings;

  private KeyCensus() {}

  /**
   * Lists as often as wanted, or less often if listings are slow.
   *
   * @param silence how long a node may stay silent
   */
  static KeyCensus take(
      int wanted, RiakClient client, Duration silence, EntrySink sink, Lister lister) {
    var census = new KeyCensus();
    long deadline = System.nanoTime() + TIME_FOR_MORE.toNanos();
    while (census.listings < wanted
        && (census.listings < FEWEST || System.nanoTime() - deadline < 0)) {
      census.add(client.call(silence, () -> 0, riak -> listOnce(riak, lister, sink)));
    }
    return census;
  }

  /** Every key that any listing gave, in order. */
  List<ByteString> keys() {
    return timesListed.keySet().stream().sorted(KeySample.KEY_ORDER).toList();
  }

  int size() {
    return timesListed.size();
  }

  boolean isInEveryListing(ByteString key) {
    return timesListed.getOrDefault(key, 0) == listings;
  }

  /** A listing has no order, so one that breaks off starts anew. */
  private static Set<ByteString> listOnce(RiakProtocol riak, Lister lister, EntrySink sink)
      throws IOException {
    var keys = new HashSet<ByteString>();
    lister.list(
        riak,
        key -> {
          keys.add(key);
          sink.progress(0); // Lets a cancelled build stop here.
        });
    return keys;
  }

  private void add(Set<ByteString> listing) {
    listing.forEach(key -> timesListed.merge(key, 1, Integer::sum));
    listings++;
  }
}
