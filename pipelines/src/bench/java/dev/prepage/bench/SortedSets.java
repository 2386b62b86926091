package dev.prepage.bench;

import com.fasterxml.jackson.databind.JsonNode;
import dev.prepage.reader.Entry;
import dev.prepage.reader.ListingReader;
import dev.prepage.reader.PageReader;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisFuture;
import io.lettuce.core.api.async.RedisAsyncCommands;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * What an application would keep in place of listings: a string for each entry, and sorted sets.
 */
final class SortedSets {
  private static final int IN_FLIGHT = 10_000;

  private SortedSets() {}

  /**
   * Copies an ungrouped listing, and returns the megabytes that the copy takes. A score takes the
   * same room whatever it is, so each is about a time in milliseconds.
   *
   * @param setsOf names the sorted sets that an entry's value belongs to
   */
  static double megabytes(Bench bench, String listing, Function<JsonNode, List<String>> setsOf)
      throws Exception {
    var gauge = new RedisGauge(bench.redis().sync());
    double before = gauge.megabytes();
    try (RedisClient client = RedisClient.create(bench.redis().uri());
        PageReader reader = PageReader.open(bench.redis().uri())) {
      copy(reader.listing(listing), setsOf, client.connect().async());
    }
    return gauge.megabytes() - before;
  }

  private static void copy(
      ListingReader listing,
      Function<JsonNode, List<String>> setsOf,
      RedisAsyncCommands<String, String> redis)
      throws Exception {
    var pending = new ArrayList<RedisFuture<?>>();
    long position = 0;
    for (var entries = listing.stream().iterator(); entries.hasNext(); position++) {
      Entry entry = entries.next();
      String key = "post:" + (entry.key().isEmpty() ? position : String.join(":", entry.key()));
      pending.add(redis.set(key, entry.json()));
      for (String set : setsOf.apply(entry.value(JsonNode.class))) {
        pending.add(redis.zadd(set, 1.8e12 - (double) position, key));
      }
      if (pending.size() >= IN_FLIGHT || !entries.hasNext()) {
        pending.get(pending.size() - 1).get();
        pending.clear();
      }
    }
  }
}
