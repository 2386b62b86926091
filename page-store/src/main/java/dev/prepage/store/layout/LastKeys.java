package dev.prepage.store.layout;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The last key of some of a generation's pages. Every binary search begins with the same pages, so
 * later ones need fetch only their last few. It keeps the first keys that it is given, until it is
 * full. Thread-safe.
 */
final class LastKeys {
  private static final int MOST_BYTES = 2 << 20;
  private static final int BYTES_AROUND_A_KEY = 96;

  /** About as many as fit. Of more pages than this, only a search's earlier probes are kept. */
  private static final int MOST_KEYS = 1 << 13;

  private record PageName(List<String> group, long index) {}

  private final Map<PageName, byte[]> keys = new ConcurrentHashMap<>();
  private final AtomicLong bytes = new AtomicLong();
  private final long leastPagesInQuestion;

  LastKeys(long pages) {
    leastPagesInQuestion = pages / MOST_KEYS;
  }

  byte @Nullable [] get(List<String> group, long index) {
    return keys.get(new PageName(group, index));
  }

  /** Takes the key of the page in the middle of those that a search had still in question. */
  void offer(List<String> group, long index, long pagesInQuestion, byte[] key) {
    if (pagesInQuestion > leastPagesInQuestion
        && bytes.get() < MOST_BYTES
        && keys.putIfAbsent(new PageName(group, index), key) == null) {
      bytes.addAndGet(key.length + BYTES_AROUND_A_KEY);
    }
  }
}
