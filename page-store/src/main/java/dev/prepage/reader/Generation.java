package dev.prepage.reader;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.prepage.model.PrepageException;
import dev.prepage.model.page.GenerationMeta;
import dev.prepage.model.page.MetaDocument;
import dev.prepage.reader.ReadException.Reason;
import dev.prepage.store.pages.ListingKeys;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Fetches the documents of one generation, and works out why when one is missing. */
final class Generation {
  private final Documents documents;
  private final Binder binder;
  private final ListingKeys keys;
  private final String id;
  private volatile @Nullable GenerationMeta knownMeta;

  Generation(Documents documents, Binder binder, ListingKeys keys, String id) {
    this.documents = documents;
    this.binder = binder;
    this.keys = keys;
    this.id = id;
  }

  String id() {
    return id;
  }

  String listing() {
    return keys.listing();
  }

  Binder binder() {
    return binder;
  }

  /** Fetched on first use, since a plain page needs none of it. */
  CompletableFuture<GenerationMeta> meta() {
    GenerationMeta known = knownMeta;
    if (known != null) {
      return completedFuture(known);
    }
    return required(keys.meta(id))
        .thenApply(
            document -> {
              GenerationMeta meta = MetaDocument.read(document);
              knownMeta = meta;
              return meta;
            });
  }

  CompletableFuture<Page> page(List<String> group, long number) {
    return documents
        .immutable(keys.page(id, number, group))
        .thenCompose(
            document ->
                document == null
                    ? explainMissingPage(group, number)
                    : completedFuture(new Page(this, group, number, document)));
  }

  CompletableFuture<byte[]> directoryPage(long number) {
    return required(keys.directory(id, number));
  }

  CompletableFuture<byte[]> indexBucket(long bucket) {
    return required(keys.index(id, bucket));
  }

  /** Names a listing or one of its groups in a message. */
  String describe(List<String> group) {
    String listing = "listing \"" + listing() + "\"";
    return group.isEmpty() ? listing : "group " + Json.array(group) + " of " + listing;
  }

  void checkGroupFits(GenerationMeta meta, List<String> group) {
    if (group.size() == meta.groupBy().size()) {
      return;
    }
    throw PrepageException.usage(
        describe(List.of())
            + (meta.grouped()
                ? " is grouped by "
                    + String.join(", ", meta.groupBy())
                    + ": give one group value for each of these fields"
                : " was built without --group-by, so it has no groups"));
  }

  private CompletableFuture<Page> explainMissingPage(List<String> group, long number) {
    return meta()
        .thenCompose(
            meta -> {
              checkGroupFits(meta, group);
              return meta.grouped()
                  ? new GroupDirectory(this, meta).find(group).thenApply(Group::totalPages)
                  : completedFuture(meta.totalPages());
            })
        .thenCompose(
            totalPages -> {
              if (number > totalPages) {
                throw new ReadException(
                    Reason.PAST_THE_END,
                    describe(group) + " has no page " + number + ": its last is " + totalPages);
              }
              return explainMissing(keys.page(id, number, group));
            });
  }

  private CompletableFuture<byte[]> required(String key) {
    return documents
        .immutable(key)
        .thenCompose(
            document -> document == null ? explainMissing(key) : completedFuture(document));
  }

  /** The key was written, so either its generation has been removed or Redis has lost it. */
  private <T> CompletableFuture<T> explainMissing(String key) {
    return documents
        .latest(keys.current())
        .thenApply(
            pointer -> {
              if (pointer != null && id.equals(new String(pointer, UTF_8))) {
                throw new ReadException(
                    Reason.PAGE_LOST,
                    "Redis has lost the key "
                        + Json.quoted(key)
                        + " of "
                        + describe(List.of())
                        + ", by eviction, failover or deletion: build the listing again");
              }
              throw new ReadException(
                  Reason.GENERATION_RETIRED,
                  "generation "
                      + id
                      + " of "
                      + describe(List.of())
                      + " was retired during the read: start again, or build with a larger --keep");
            });
  }
}
