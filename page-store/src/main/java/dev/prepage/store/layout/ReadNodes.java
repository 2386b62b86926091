package dev.prepage.store.layout;

import dev.prepage.model.PrepageException;
import dev.prepage.store.pages.ListingKeys;
import dev.prepage.store.tree.Node;
import dev.prepage.store.tree.NodeId;
import dev.prepage.store.tree.NodeRef;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** The nodes that one read needs. It fetches none twice, and holds them until the read ends. */
final class ReadNodes implements Function<NodeRef, CompletableFuture<Node>> {
  /** A local cache holds four times as many blocks compressed, and finished pages besides. */
  private static final Fetcher.Decoder<byte[]> FRAME = stored -> stored;

  private final Fetcher fetcher;
  private final ListingKeys keys;
  private final NodeCache cache;
  private final Map<NodeId, CompletableFuture<Node>> asked = new HashMap<>();

  ReadNodes(Fetcher fetcher, ListingKeys keys, NodeCache cache) {
    this.fetcher = fetcher;
    this.keys = keys;
    this.cache = cache;
  }

  @Override
  public CompletableFuture<Node> apply(NodeRef ref) {
    return ref.isBlock() ? once(ref) : cache.branch(ref.id(), () -> once(ref));
  }

  private CompletableFuture<Node> once(NodeRef ref) {
    var key = new CompletableFuture<String>();
    CompletableFuture<Node> node;
    synchronized (asked) {
      node = asked.computeIfAbsent(ref.id(), id -> key.thenCompose(name -> fetch(ref, name)));
    }
    // Outside the lock, since sending may complete other reads on this thread.
    key.complete(keys.node(ref.id()));
    return node;
  }

  private CompletableFuture<Node> fetch(NodeRef ref, String key) {
    return cache
        .decode(ref, fetcher.get(key, FRAME))
        .thenApply(node -> node.orElseThrow(() -> damaged(key)));
  }

  private static PrepageException damaged(String key) {
    return PrepageException.failed(
        "the key \""
            + key
            + "\" in Redis is not as its build wrote it: check that nothing else writes under this"
            + " prefix, then build the listing again with --rewrite");
  }
}
