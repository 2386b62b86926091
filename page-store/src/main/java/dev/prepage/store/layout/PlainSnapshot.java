package dev.prepage.store.layout;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.prepage.model.json.JsonSpan;
import dev.prepage.model.page.GroupTotal;
import dev.prepage.model.page.IndexDocument;
import dev.prepage.model.page.Item;
import dev.prepage.model.page.StoredMeta;
import dev.prepage.store.pages.ListingKeys;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/** A generation that is stored as finished pages. */
public final class PlainSnapshot implements Snapshot {
  private static final Fetcher.Decoder<byte[]> INDEX_BUCKET = stored -> stored;

  private final ListingKeys keys;
  private final StoredMeta meta;
  private final LastKeys ofEntries;
  private final LastKeys ofGroups;

  public PlainSnapshot(ListingKeys keys, StoredMeta meta) {
    this.keys = keys;
    this.meta = meta;
    ofEntries = new LastKeys(meta.totalPages());
    ofGroups = new LastKeys(meta.directoryPages());
  }

  @Override
  public StoredMeta meta() {
    return meta;
  }

  @Override
  public Ranked<JsonSpan> entries(Fetcher fetcher, List<String> group) {
    return new PlainEntries(fetcher, keys, meta, group, ofEntries, () -> directory(fetcher));
  }

  @Override
  public Ranked<GroupTotal> groups(Fetcher fetcher) {
    return directory(fetcher);
  }

  /** One round trip for the keys' index buckets, and one for their pages. */
  @Override
  public CompletableFuture<List<Optional<Found>>> find(Fetcher fetcher, List<List<String>> wanted) {
    Map<Long, CompletableFuture<byte[]>> buckets = new HashMap<>();
    Map<List<String>, Ranked<JsonSpan>> groups = new ConcurrentHashMap<>();
    var results = new ArrayList<CompletableFuture<Optional<Found>>>();
    for (List<String> key : wanted) {
      results.add(
          buckets
              .computeIfAbsent(
                  IndexDocument.bucketOf(key, meta.indexBuckets()),
                  bucket -> fetcher.get(keys.index(meta.generation(), bucket), INDEX_BUCKET))
              .thenCompose(bucket -> fetch(fetcher, IndexDocument.find(bucket, key), groups)));
    }
    return Futures.all(results);
  }

  private PlainGroups directory(Fetcher fetcher) {
    return new PlainGroups(fetcher, keys, meta, ofGroups);
  }

  private CompletableFuture<Optional<Found>> fetch(
      Fetcher fetcher,
      List<IndexDocument.IndexedPlace> places,
      Map<List<String>, Ranked<JsonSpan>> groups) {
    if (places.isEmpty()) {
      return completedFuture(Optional.empty());
    }
    List<Found.Rank> ranks =
        places.stream().map(place -> new Found.Rank(place.group(), place.position() - 1)).toList();
    return groups
        .computeIfAbsent(ranks.get(0).group(), group -> entries(fetcher, group))
        .rows(ranks.get(0).before(), 1)
        .thenApply(
            rows -> {
              if (rows.list().isEmpty()) {
                throw Item.damaged();
              }
              return Optional.of(new Found(rows.list().get(0), ranks));
            });
  }
}
