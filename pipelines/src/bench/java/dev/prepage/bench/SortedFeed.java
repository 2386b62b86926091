package dev.prepage.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.prepage.reader.Entry;
import dev.prepage.reader.ListingReader;
import io.lettuce.core.cluster.api.async.RedisClusterAsyncCommands;
import java.time.Instant;
import java.util.ArrayList;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Future;

/** The better form of the alternative: a sorted set whose members are the values' Redis keys. */
record SortedFeed(RedisClusterAsyncCommands<byte[], byte[]> lettuce) {
  private static final byte[] SORTED_SET = "feed:by-time".getBytes(UTF_8);

  SortedFeed copy(ListingReader listing) throws Exception {
    var pending = new ArrayList<Future<?>>();
    for (var entries = listing.stream().iterator(); entries.hasNext(); ) {
      Entry entry = entries.next();
      pending.add(put(entry.key().get(0), entry.json(), Instant.parse(entry.sort().orElseThrow())));
      if (pending.size() >= 5_000 || !entries.hasNext()) {
        for (Future<?> reply : pending) {
          reply.get();
        }
        pending.clear();
      }
    }
    return this;
  }

  CompletableFuture<?> put(String id, String json, Instant time) {
    byte[] key = ("post:" + id).getBytes(UTF_8);
    return CompletableFuture.allOf(
        lettuce.set(key, json.getBytes(UTF_8)).toCompletableFuture(),
        lettuce.zadd(SORTED_SET, (double) time.toEpochMilli(), key).toCompletableFuture());
  }

  /** The values from an offset on, newest first. */
  CompletionStage<?> read(long offset, int count) {
    return lettuce
        .zrevrange(SORTED_SET, offset, offset + count - 1)
        .thenCompose(keys -> lettuce.mget(keys.toArray(byte[][]::new)));
  }
}
