package dev.prepage.reader;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.prepage.model.PrepageException;
import dev.prepage.model.page.StoredMeta;
import dev.prepage.store.layout.Found;
import dev.prepage.store.layout.Futures;
import dev.prepage.store.layout.Snapshot;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Finds entries by key, a batch after another. It serves one read. */
final class Locator {
  /** Bounds the pages that a long list of keys has in memory at once. */
  private static final int KEYS_AT_ONCE = 500;

  private final Read read;
  private final Snapshot snapshot;
  private final StoredMeta meta;
  private final boolean reversed;
  private final List<Location> found = new ArrayList<>();
  private final List<List<String>> missing = new ArrayList<>();

  /** Of the groups met so far, when positions count from their ends. */
  private final Map<List<String>, CompletableFuture<Long>> totals = new HashMap<>();

  Locator(Read read, Snapshot snapshot, boolean reversed) {
    this.read = read;
    this.snapshot = snapshot;
    this.meta = snapshot.meta();
    this.reversed = reversed;
    if (!meta.indexed()) {
      throw PrepageException.usage(
          Wording.listing(meta.listing()) + " has no index of its keys: build it with --index");
    }
  }

  CompletableFuture<Locations> locate(List<List<String>> keys) {
    keys.forEach(this::checkLength);
    CompletableFuture<?> done = completedFuture(null);
    for (int from = 0; from < keys.size(); from += KEYS_AT_ONCE) {
      List<List<String>> batch = keys.subList(from, Math.min(keys.size(), from + KEYS_AT_ONCE));
      done =
          done.thenCompose(earlier -> snapshot.find(read, batch))
              .thenCompose(results -> fetchTotals(results).thenRun(() -> add(batch, results)));
    }
    return done.thenApply(all -> new Locations(snapshot, found, missing));
  }

  private void checkLength(List<String> key) {
    if (key.size() != meta.keyParts()) {
      throw PrepageException.usage(
          "a key of %s has %s, but %s has %s"
              .formatted(
                  Wording.listing(meta.listing()),
                  meta.keyParts() == 1 ? "one part" : meta.keyParts() + " parts",
                  Wording.array(key),
                  key.size()));
    }
  }

  private CompletableFuture<?> fetchTotals(List<Optional<Found>> results) {
    if (!reversed) {
      return completedFuture(null);
    }
    return Futures.all(
        results.stream()
            .flatMap(Optional::stream)
            .flatMap(entry -> entry.ranks().stream())
            .map(rank -> totalOf(rank.group()))
            .toList());
  }

  private CompletableFuture<Long> totalOf(List<String> group) {
    return totals.computeIfAbsent(group, unseen -> snapshot.entries(read, group).total());
  }

  private void add(List<List<String>> keys, List<Optional<Found>> results) {
    Binder binder = read.generation().parts().binder();
    for (int i = 0; i < keys.size(); i++) {
      if (results.get(i).isEmpty()) {
        missing.add(keys.get(i));
      } else {
        Found entry = results.get(i).get();
        List<Place> places = entry.ranks().stream().map(this::place).toList();
        found.add(new Location(snapshot, new Entry(entry.item().copy(), binder), places));
      }
    }
  }

  private Place place(Found.Rank rank) {
    long offset = reversed ? totalOf(rank.group()).join() - 1 - rank.before() : rank.before();
    int size = meta.pageSize();
    return new Place(rank.group(), offset / size + 1, offset + 1, (int) (offset % size) + 1);
  }
}
