package dev.prepage.reader;

import dev.prepage.store.redis.Redis;
import java.util.ArrayDeque;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;

/** Walks the generation that a first page came from, with a few pages on their way. */
final class EntryIterator implements Iterator<Entry> {
  private static final int MOST_PAGES_AHEAD = 16;
  private static final int BYTES_AHEAD = 1 << 20;

  private final Redis redis;
  private final Page first;
  private final long totalPages;
  private final int pagesAhead;
  private final Queue<CompletableFuture<Page>> requested = new ArrayDeque<>();
  private long lastRequested = 1;
  private Iterator<Entry> onPage;

  EntryIterator(Redis redis, Page first) {
    this.redis = redis;
    this.first = first;
    totalPages = first.totalPages();
    pagesAhead = Math.min(MOST_PAGES_AHEAD, 1 + BYTES_AHEAD / first.buffer().remaining());
    onPage = first.entries().iterator();
  }

  @Override
  public boolean hasNext() {
    if (onPage.hasNext()) {
      return true;
    }
    while (requested.size() < pagesAhead && lastRequested < totalPages) {
      requested.add(first.sibling(++lastRequested));
    }
    if (requested.isEmpty()) {
      return false;
    }
    // A page that failed stays at the head, so that no caller can step over it.
    onPage = redis.await(requested.element()).entries().iterator();
    var unused = requested.remove();
    return onPage.hasNext();
  }

  @Override
  public Entry next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    return onPage.next();
  }
}
