package dev.prepage.store.pages;

import dev.prepage.model.page.GroupTotal;
import dev.prepage.model.page.StoredMeta;
import java.util.List;
import java.util.function.Consumer;

/**
 * Every key of one generation, worked out from its totals. This is why nothing needs SCAN. A
 * compact generation has only its meta to itself; see {@link NodeCollector} for the rest.
 */
record Footprint(ListingKeys keys, StoredMeta meta, Iterable<GroupTotal> groups) {
  static long keyCount(StoredMeta meta) {
    return meta.compact() ? 1 : 1 + meta.totalPages() + meta.indexBuckets() + meta.directoryPages();
  }

  void metaKey(Consumer<String> key) {
    key.accept(keys.meta(meta.generation()));
  }

  /** The keys other than the meta, with the directory last, since it can name the group pages. */
  void contentKeys(Consumer<String> key) {
    if (meta.compact()) {
      return;
    }
    if (meta.grouped()) {
      for (GroupTotal group : groups) {
        pages(group.group(), StoredMeta.pagesFor(group.totalEntries(), meta.pageSize()), key);
      }
    } else {
      pages(List.of(), meta.totalPages(), key);
    }
    for (long bucket = 0; bucket < meta.indexBuckets(); bucket++) {
      key.accept(keys.index(meta.generation(), bucket));
    }
    for (long number = 1; number <= meta.directoryPages(); number++) {
      key.accept(keys.directory(meta.generation(), number));
    }
  }

  void allKeys(Consumer<String> key) {
    metaKey(key);
    contentKeys(key);
  }

  private void pages(List<String> group, long count, Consumer<String> key) {
    for (long number = 1; number <= count; number++) {
      key.accept(keys.page(meta.generation(), number, group));
    }
  }
}
