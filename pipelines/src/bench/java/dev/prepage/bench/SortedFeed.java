package dev.prepage.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.prepage.reader.Entry;
import dev.prepage.reader.ListingReader;
import io.lettuce.core.RedisFuture;
import io.lettuce.core.cluster.api.async.RedisClusterAsyncCommands;
import java.time.Instant;
import java.util.ArrayList;
import java.util.concurrent.CompletionStage;

/** The better form of the alternative: a sorted set whose members are the values' Redis keys. */
record SortedFeed(RedisClusterAsyncCommands<byte[], byte[]> lettuce) {
  private static final byte[] SORTED_SET = "feed:by-time".getBytes(UTF_8);

  SortedFeed copy(ListingReader listing) throws Exception {
    var pending = new ArrayList<RedisFuture<?>>();
    for (var entries = listing.stream().iterator(); entries.hasNext(); ) {
      Entry entry = entries.next();
      byte[] key = ("post:" + entry.key().get(0)).getBytes(UTF_8);
      double time = (double) Instant.parse(entry.sort().orElseThrow()).toEpochMilli();
      pending.add(lettuce.set(key, entry.json().getBytes(UTF_8)));
      pending.add(lettuce.zadd(SORTED_SET, time, key));
      if (pending.size() >= 10_000 || !entries.hasNext()) {
        for (RedisFuture<?> reply : pending) {
          reply.get();
        }
        pending.clear();
      }
    }
    return this;
  }

  /** The values from an offset on, newest first. */
  CompletionStage<?> read(long offset, int count) {
    return lettuce
        .zrevrange(SORTED_SET, offset, offset + count - 1)
        .thenCompose(keys -> lettuce.mget(keys.toArray(byte[][]::new)));
  }
}
