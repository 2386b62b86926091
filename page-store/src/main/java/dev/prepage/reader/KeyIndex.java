package dev.prepage.reader;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.prepage.model.PrepageException;
import dev.prepage.model.page.GenerationMeta;
import dev.prepage.model.page.IndexDocument;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/** Finds entries by key: one round trip for their index buckets, and one for their pages. */
final class KeyIndex {
  /** Bounds the pages that a long list of keys has in memory at once. */
  private static final int KEYS_AT_ONCE = 500;

  private final Generation generation;
  private final GenerationMeta meta;

  KeyIndex(Generation generation, GenerationMeta meta) {
    if (meta.indexBuckets() == 0) {
      throw PrepageException.usage(
          generation.describe(List.of()) + " has no index of its keys: build it with --index");
    }
    this.generation = generation;
    this.meta = meta;
  }

  CompletableFuture<Locations> locate(List<List<String>> keys) {
    keys.forEach(this::checkLength);
    var found = new ArrayList<Location>();
    var missing = new ArrayList<List<String>>();
    CompletableFuture<?> done = completedFuture(null);
    for (int from = 0; from < keys.size(); from += KEYS_AT_ONCE) {
      List<List<String>> batch = keys.subList(from, Math.min(keys.size(), from + KEYS_AT_ONCE));
      done =
          done.thenCompose(earlier -> locateTogether(batch))
              .thenAccept(
                  results -> {
                    for (int i = 0; i < batch.size(); i++) {
                      List<String> key = batch.get(i);
                      results.get(i).ifPresentOrElse(found::add, () -> missing.add(key));
                    }
                  });
    }
    return done.thenApply(all -> new Locations(meta, found, missing));
  }

  private void checkLength(List<String> key) {
    if (key.size() != meta.keyParts()) {
      throw PrepageException.usage(
          "a key of %s has %s, but %s has %s"
              .formatted(
                  generation.describe(List.of()),
                  meta.keyParts() == 1 ? "one part" : meta.keyParts() + " parts",
                  Json.array(key),
                  key.size()));
    }
  }

  private CompletableFuture<List<Optional<Location>>> locateTogether(List<List<String>> keys) {
    Map<Long, CompletableFuture<byte[]>> buckets = new HashMap<>();
    Map<List<String>, Sequence> groups = new ConcurrentHashMap<>();
    var results = new ArrayList<CompletableFuture<Optional<Location>>>();
    for (List<String> key : keys) {
      results.add(
          buckets
              .computeIfAbsent(
                  IndexDocument.bucketOf(key, meta.indexBuckets()), generation::indexBucket)
              .thenCompose(bucket -> fetch(IndexDocument.find(bucket, key), groups)));
    }
    return Futures.all(results);
  }

  private CompletableFuture<Optional<Location>> fetch(
      List<IndexDocument.Place> rows, Map<List<String>, Sequence> groups) {
    if (rows.isEmpty()) {
      return completedFuture(Optional.empty());
    }
    List<Place> places = rows.stream().map(this::place).toList();
    return groups
        .computeIfAbsent(places.get(0).group(), group -> new Sequence(generation, meta, group))
        .entryAt(places.get(0).position() - 1)
        .thenApply(entry -> Optional.of(new Location(meta, entry.withoutItsPage(), places)));
  }

  private Place place(IndexDocument.Place row) {
    long offset = row.position() - 1;
    return new Place(
        row.group(),
        offset / meta.pageSize() + 1,
        row.position(),
        (int) (offset % meta.pageSize()) + 1);
  }
}
