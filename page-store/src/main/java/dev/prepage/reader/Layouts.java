package dev.prepage.reader;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.prepage.model.page.StoredMeta;
import dev.prepage.store.layout.CompactSnapshot;
import dev.prepage.store.layout.Fetcher;
import dev.prepage.store.layout.NodeCache;
import dev.prepage.store.layout.PlainSnapshot;
import dev.prepage.store.layout.Snapshot;
import dev.prepage.store.overlay.OverlayCopy;
import dev.prepage.store.pages.ListingKeys;
import dev.prepage.store.redis.Redis;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Opens a generation in whichever layout its meta names. There is one for each reader. */
final class Layouts {
  private final Redis redis;
  private @Nullable NodeCache nodes;

  Layouts(Redis redis) {
    this.redis = redis;
  }

  /**
   * Called once for each generation, when a read first needs more than a stored page.
   *
   * @param shared for what many reads wait for: unlike a read's own fetcher, it never stops
   */
  CompletableFuture<Snapshot> open(ListingKeys keys, StoredMeta meta, Fetcher shared) {
    Snapshot built =
        meta.compact() ? new CompactSnapshot(keys, meta, nodes()) : new PlainSnapshot(keys, meta);
    return meta.live()
        ? OverlayCopy.open(redis, keys.live().overlay(), built, shared)
        : completedFuture(built);
  }

  /** Made late, since a reader of plain pages need not load its classes. */
  private synchronized NodeCache nodes() {
    if (nodes == null) {
      nodes = new NodeCache();
    }
    return nodes;
  }
}
