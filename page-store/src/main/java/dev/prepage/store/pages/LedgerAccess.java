package dev.prepage.store.pages;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.prepage.model.PrepageException;
import dev.prepage.model.json.JsonSpan;
import dev.prepage.model.page.GroupTotal;
import dev.prepage.model.page.MetaDocument;
import dev.prepage.model.page.StoredMeta;
import dev.prepage.store.layout.CompactSnapshot;
import dev.prepage.store.layout.Fetcher;
import dev.prepage.store.layout.NodeCache;
import dev.prepage.store.layout.Ranked;
import dev.prepage.store.live.ListingAccess;
import dev.prepage.store.live.LiveKeys;
import dev.prepage.store.redis.Redis;
import dev.prepage.store.redis.RedisNode;
import dev.prepage.store.tree.IndexRow;
import io.lettuce.core.cluster.SlotHash;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Gives a listing's changes what they need of its generations and its servers. */
record LedgerAccess(Ledger ledger) implements ListingAccess {
  private record OpenGeneration(CompactSnapshot snapshot, Fetcher fetcher) implements Built {
    @Override
    public StoredMeta meta() {
      return snapshot.meta();
    }

    @Override
    public Ranked<JsonSpan> entries(List<String> group) {
      return snapshot.entries(fetcher, group);
    }

    @Override
    public Ranked<GroupTotal> groups() {
      return snapshot.groups(fetcher);
    }

    @Override
    public CompletableFuture<List<Optional<IndexRow>>> lookUp(List<byte[]> keys) {
      return snapshot.lookUp(fetcher, keys);
    }
  }

  @Override
  public Redis redis() {
    return ledger.redis();
  }

  @Override
  public LiveKeys keys() {
    return ledger.keys().live();
  }

  @Override
  public boolean isPublished() {
    return redis().await(ledger.getAsync(ledger.keys().current())).isPresent();
  }

  @Override
  public Built open(String generation) {
    var fetcher = new DirectFetcher(redis());
    StoredMeta meta =
        redis().await(fetcher.get(ledger.keys().meta(generation), MetaDocument::read));
    return new OpenGeneration(new CompactSnapshot(ledger.keys(), meta, new NodeCache()), fetcher);
  }

  @Override
  public RedisNode primary() {
    int slot = SlotHash.getSlot(ledger.keys().current().getBytes(UTF_8));
    return redis().primaries().stream()
        .filter(node -> node.owns(slot))
        .findAny()
        .orElseThrow(
            () ->
                PrepageException.failed(redis() + " does not serve all slots: repair the cluster"));
  }

  @Override
  public boolean isCrowded() {
    return MemoryCheck.isNineTenthsFull(primary(), redis().statedRoom());
  }

  @Override
  public void awaitReplicas(RedisNode primary) {
    new Replicas(redis(), ledger.waits()).await(primary);
  }
}
