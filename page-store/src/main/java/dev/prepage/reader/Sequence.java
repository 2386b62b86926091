package dev.prepage.reader;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.prepage.model.page.GenerationMeta;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The entries of a listing or group in one generation, by offset and by order key. It serves one
 * read, during which it fetches no page twice.
 */
final class Sequence {
  private final Generation generation;
  private final GenerationMeta meta;
  private final List<String> group;
  private final Map<Long, CompletableFuture<Page>> pages = new ConcurrentHashMap<>();

  Sequence(Generation generation, GenerationMeta meta, List<String> group) {
    generation.checkGroupFits(meta, group);
    this.generation = generation;
    this.meta = meta;
    this.group = group;
  }

  /** A group's total is on its pages, so the caller names an offset that it will need anyway. */
  CompletableFuture<Long> total(long nearOffset) {
    return meta.grouped()
        ? pageWith(nearOffset).thenApply(Page::totalEntries)
        : completedFuture(meta.totalEntries());
  }

  /** The entries from one offset up to, but without, another. Their pages are fetched together. */
  CompletableFuture<List<Entry>> entries(long from, long to) {
    var needed = new ArrayList<CompletableFuture<Page>>();
    for (long offset = from; offset < to; offset += meta.pageSize() - offset % meta.pageSize()) {
      needed.add(pageWith(offset));
    }
    return Futures.all(needed)
        .thenApply(
            fetched ->
                fetched.stream()
                    .flatMap(page -> page.entries().stream())
                    .skip(from % meta.pageSize())
                    .limit(to - from)
                    .toList());
  }

  CompletableFuture<Entry> entryAt(long offset) {
    return pageWith(offset).thenApply(page -> page.entries().get((int) (offset % meta.pageSize())));
  }

  CompletableFuture<byte[]> orderKeyAt(long offset) {
    return entryAt(offset).thenApply(entry -> entry.orderKey(meta.ordering()));
  }

  /** How many of the first {@code end} entries come before an order key. */
  CompletableFuture<Long> countBefore(byte[] key, long end) {
    return Search.firstOrLast(
        0, end, offset -> orderKeyAt(offset).thenApply(at -> Arrays.compareUnsigned(at, key) >= 0));
  }

  /** The offset of the first entry between two others that comes after an order key. */
  CompletableFuture<Long> firstAfter(byte[] key, long from, long to) {
    return Search.firstOrLast(
        from,
        to,
        offset -> orderKeyAt(offset).thenApply(at -> Arrays.compareUnsigned(at, key) > 0));
  }

  CompletableFuture<Page> pageAt(String sortValue) {
    byte[] bound = meta.ordering().boundOf(sortValue);
    return total(0)
        .thenCompose(total -> countBefore(bound, Math.max(0, total - 1)))
        .thenCompose(this::pageWith);
  }

  private CompletableFuture<Page> pageWith(long offset) {
    return pages.computeIfAbsent(
        offset / meta.pageSize(), before -> generation.page(group, before + 1));
  }
}
