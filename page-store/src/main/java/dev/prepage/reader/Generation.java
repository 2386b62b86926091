package dev.prepage.reader;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.prepage.model.page.MetaDocument;
import dev.prepage.model.page.StoredMeta;
import dev.prepage.store.layout.Fetcher;
import dev.prepage.store.layout.PlainSnapshot;
import dev.prepage.store.layout.Snapshot;
import dev.prepage.store.pages.ListingKeys;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A generation that the pointer has named, with one snapshot of it. That is opened on first use,
 * since a stored page needs none of it.
 */
final class Generation {
  private static final Fetcher.Decoder<StoredMeta> META = MetaDocument::read;

  private final ReaderParts parts;
  private final ListingKeys keys;
  private final String id;
  private final Map<Class<?>, ReplySize> replySizes;
  private volatile @Nullable CompletableFuture<Snapshot> opening;

  Generation(ReaderParts parts, ListingKeys keys, String id) {
    this.parts = parts;
    this.keys = keys;
    this.id = id;
    this.replySizes = new ConcurrentHashMap<>();
  }

  private Generation(Generation earlier, Snapshot snapshot) {
    parts = earlier.parts;
    keys = earlier.keys;
    id = earlier.id;
    replySizes = earlier.replySizes;
    opening = completedFuture(snapshot);
  }

  ReaderParts parts() {
    return parts;
  }

  ListingKeys keys() {
    return keys;
  }

  String id() {
    return id;
  }

  ReplySize replySize(Fetcher.Decoder<?> kind) {
    return replySizes.computeIfAbsent(kind.getClass(), unseen -> new ReplySize());
  }

  CompletableFuture<Snapshot> snapshot() {
    CompletableFuture<Snapshot> known = opening;
    return known == null || known.isCompletedExceptionally() ? open() : known;
  }

  /** True too while the layout is unknown: asking for the page is the quickest way to learn it. */
  boolean mayStorePages() {
    Snapshot snapshot = opened();
    return snapshot == null || snapshot instanceof PlainSnapshot;
  }

  boolean isLive() {
    Snapshot snapshot = opened();
    return snapshot != null && snapshot.isLive();
  }

  /** The same generation with its newest changes; this very object if there are none. */
  CompletableFuture<Generation> refreshed() {
    CompletableFuture<Snapshot> known = opening;
    if (known == null || known.isCompletedExceptionally()) {
      return completedFuture(this);
    }
    return known.thenCompose(
        old ->
            old.refreshed().thenApply(now -> now.equals(old) ? this : new Generation(this, now)));
  }

  private @Nullable Snapshot opened() {
    CompletableFuture<Snapshot> known = opening;
    return known != null && known.isDone() && !known.isCompletedExceptionally()
        ? known.join()
        : null;
  }

  private synchronized CompletableFuture<Snapshot> open() {
    CompletableFuture<Snapshot> known = opening;
    if (known == null || known.isCompletedExceptionally()) {
      var shared = new Read(this, () -> false);
      known =
          shared
              .get(keys.meta(id), META)
              .thenCompose(meta -> parts.layouts().open(keys, meta, shared));
      opening = known;
    }
    return known;
  }
}
