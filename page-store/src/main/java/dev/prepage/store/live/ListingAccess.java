package dev.prepage.store.live;

import dev.prepage.model.json.JsonSpan;
import dev.prepage.model.page.GroupTotal;
import dev.prepage.model.page.StoredMeta;
import dev.prepage.store.layout.Ranked;
import dev.prepage.store.redis.Redis;
import dev.prepage.store.redis.RedisNode;
import dev.prepage.store.tree.IndexRow;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** What changes need of the store that holds their listing. */
public interface ListingAccess {
  /** A generation as its build left it. Thread-safe. */
  interface Built {
    StoredMeta meta();

    Ranked<JsonSpan> entries(List<String> group);

    Ranked<GroupTotal> groups();

    /** Has a row for every key that the build read, listed or not. */
    CompletableFuture<List<Optional<IndexRow>>> lookUp(List<byte[]> keys);
  }

  Redis redis();

  LiveKeys keys();

  /** Whether any generation is current, live or not. */
  boolean isPublished();

  Built open(String generation);

  /** The primary that holds the log. */
  RedisNode primary();

  /** Whether that primary is nine tenths full. */
  boolean isCrowded();

  /** Returns once the primary's replicas have what this connection wrote. */
  void awaitReplicas(RedisNode primary);
}
