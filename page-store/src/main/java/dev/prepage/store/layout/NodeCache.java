package dev.prepage.store.layout;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.prepage.store.tree.Node;
import dev.prepage.store.tree.NodeDecoder;
import dev.prepage.store.tree.NodeId;
import dev.prepage.store.tree.NodeRef;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ForkJoinPool;
import java.util.function.Supplier;

/**
 * What one reader remembers of compact listings, so that a page is one round trip: their branches,
 * and where groups begin and end. Neither ever changes, and generations share most branches.
 */
public final class NodeCache {
  /** The branches of a million posts take about 4 MB. */
  private static final long MOST_BYTES = 64 << 20;

  private static final int BYTES_AROUND_A_VALUE = 256;

  /** The ranks in the whole listing at which a group begins, and the next one does. */
  record Span(long from, long to) {}

  private record GroupKey(String generation, List<String> values) {}

  private final NodeDecoder decoder = new NodeDecoder();

  /** A connection's one thread would bound the rate. These are daemons, and end when idle. */
  private final Executor decoding =
      new ForkJoinPool(
          Runtime.getRuntime().availableProcessors(),
          ForkJoinPool.defaultForkJoinWorkerThreadFactory,
          null,
          true);

  private final Cache<Object, Object> known =
      Caffeine.newBuilder()
          .maximumWeight(MOST_BYTES)
          .weigher(NodeCache::weigh)
          .executor(Runnable::run)
          .build();

  /** Empty if the value is damaged. */
  CompletableFuture<Optional<Node>> decode(NodeRef ref, CompletableFuture<byte[]> stored) {
    return stored.thenApplyAsync(value -> decoder.decode(ref, value), decoding);
  }

  CompletableFuture<Node> branch(NodeId id, Supplier<CompletableFuture<Node>> fetch) {
    return get(id, Node.class, fetch);
  }

  CompletableFuture<Span> span(
      String generation, List<String> group, Supplier<CompletableFuture<Span>> find) {
    return get(new GroupKey(generation, group), Span.class, find);
  }

  /** No read waits for another's fetch, which may be given up, or be of a retired generation. */
  private <T> CompletableFuture<T> get(
      Object key, Class<T> type, Supplier<CompletableFuture<T>> fetch) {
    Object value = known.getIfPresent(key);
    if (value != null) {
      return completedFuture(type.cast(value));
    }
    return fetch
        .get()
        .thenApply(
            fetched -> {
              known.put(key, fetched);
              return fetched;
            });
  }

  private static int weigh(Object key, Object value) {
    return BYTES_AROUND_A_VALUE
        + (key instanceof GroupKey group
            ? 2 * group.values.stream().mapToInt(String::length).sum()
            : ((Node) value).heapBytes());
  }
}
