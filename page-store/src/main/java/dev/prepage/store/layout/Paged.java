package dev.prepage.store.layout;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.prepage.model.page.StoredMeta;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/** Rows that are stored in numbered pages of one size. It fetches no page twice. */
abstract class Paged<T> implements Ranked<T> {
  private final int pageSize;
  private final LastKeys lastKeys;
  private final List<String> group;
  private final Map<Long, CompletableFuture<Rows<T>>> pages = new ConcurrentHashMap<>(4);

  /** The group is what tells these pages from others that share the last keys. */
  Paged(int pageSize, LastKeys lastKeys, List<String> group) {
    this.pageSize = pageSize;
    this.lastKeys = lastKeys;
    this.group = group;
  }

  /** A page, counted from 0. One beyond the end has no rows. */
  abstract CompletableFuture<Rows<T>> fetch(long index);

  abstract byte[] keyOf(T row);

  /** No less than the total, and known without asking. */
  abstract long mostRows();

  @Override
  public CompletableFuture<Rows<T>> rows(long from, int count) {
    long to = Math.min(from + count, mostRows());
    if (from >= to) {
      return total().thenApply(total -> new Rows<>(List.of(), total));
    }
    var needed = new ArrayList<CompletableFuture<Rows<T>>>(2);
    for (long index = from / pageSize; index * pageSize < to; index++) {
      needed.add(page(index));
    }
    return Futures.all(needed)
        .thenApply(fetched -> join(fetched, (int) (from % pageSize), (int) (to - from)));
  }

  @Override
  public CompletableFuture<Long> total() {
    return page(0).thenApply(Rows::total);
  }

  @Override
  public CompletableFuture<Long> rank(byte[] key) {
    return total()
        .thenCompose(total -> pageOf(key, 0, StoredMeta.pagesFor(total, pageSize) - 1))
        .thenCompose(
            index -> page(index).thenApply(rows -> index * pageSize + rankIn(rows.list(), key)));
  }

  private CompletableFuture<Rows<T>> page(long index) {
    return pages.computeIfAbsent(index, this::fetch);
  }

  /** The first page between two whose last key is not smaller, or else the second of them. */
  private CompletableFuture<Long> pageOf(byte[] key, long low, long high) {
    if (low >= high) {
      return completedFuture(low);
    }
    long middle = (low + high) >>> 1;
    byte[] known = lastKeys.get(group, middle);
    if (known != null) {
      return narrow(key, low, high, known);
    }
    return page(middle)
        .thenCompose(
            rows -> {
              byte[] last = keyOf(rows.list().get(rows.list().size() - 1));
              lastKeys.offer(group, middle, high - low + 1, last);
              return narrow(key, low, high, last);
            });
  }

  private CompletableFuture<Long> narrow(byte[] key, long low, long high, byte[] lastOfMiddle) {
    long middle = (low + high) >>> 1;
    return Arrays.compareUnsigned(lastOfMiddle, key) >= 0
        ? pageOf(key, low, middle)
        : pageOf(key, middle + 1, high);
  }

  private int rankIn(List<T> rows, byte[] key) {
    int low = 0;
    int high = rows.size();
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (Arrays.compareUnsigned(keyOf(rows.get(middle)), key) >= 0) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }

  private Rows<T> join(List<Rows<T>> fetched, int skipped, int count) {
    var joined = new ArrayList<T>(count);
    int first = skipped;
    for (Rows<T> page : fetched) {
      List<T> rows = page.list();
      int end = Math.min(rows.size(), first + count - joined.size());
      rows.subList(Math.min(first, end), end).forEach(joined::add);
      first = 0;
    }
    return new Rows<>(joined, fetched.get(0).total());
  }
}
