package dev.prepage.store.layout;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.prepage.model.json.JsonSpan;
import dev.prepage.model.page.StoredMeta;
import dev.prepage.store.pages.ListingKeys;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The pages of a plain listing, or of one of its groups. A group's total is on its pages. */
final class PlainEntries extends Paged<JsonSpan> {
  private final Fetcher fetcher;
  private final ListingKeys keys;
  private final StoredMeta meta;
  private final List<String> group;
  private final Supplier<PlainGroups> directory;
  private @Nullable CompletableFuture<Long> totalInDirectory;

  PlainEntries(
      Fetcher fetcher,
      ListingKeys keys,
      StoredMeta meta,
      List<String> group,
      LastKeys lastKeys,
      Supplier<PlainGroups> directory) {
    super(meta.pageSize(), lastKeys, group);
    this.directory = directory;
    this.fetcher = fetcher;
    this.keys = keys;
    this.meta = meta;
    this.group = group;
  }

  @Override
  public CompletableFuture<Long> total() {
    return meta.grouped() ? super.total() : completedFuture(meta.totalEntries());
  }

  @Override
  long mostRows() {
    return meta.totalEntries();
  }

  @Override
  CompletableFuture<Rows<JsonSpan>> fetch(long index) {
    String key = keys.page(meta.generation(), index + 1, group);
    return fetcher
        .find(key, StoredPage.DECODER)
        .thenCompose(
            page ->
                page.isPresent()
                    ? completedFuture(new Rows<>(page.get().items(), page.get().totalEntries()))
                    : explainAbsence(key, index));
  }

  @Override
  byte[] keyOf(JsonSpan item) {
    return meta.ordering().keyOf(item.bytes(), item.start(), item.length());
  }

  private CompletableFuture<Rows<JsonSpan>> explainAbsence(String key, long index) {
    if (!meta.grouped()) {
      return fetcher.missing(key);
    }
    return totalInDirectory()
        .thenCompose(
            total ->
                index * meta.pageSize() < total
                    ? fetcher.missing(key)
                    : completedFuture(new Rows<>(List.of(), total)));
  }

  private synchronized CompletableFuture<Long> totalInDirectory() {
    if (totalInDirectory == null) {
      totalInDirectory = directory.get().entriesOf(group);
    }
    return totalInDirectory;
  }
}
