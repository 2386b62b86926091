package dev.prepage.store.pages;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.prepage.model.page.CompactTrees;
import dev.prepage.store.redis.Attempts;
import dev.prepage.store.redis.Redis;
import dev.prepage.store.tree.Node;
import dev.prepage.store.tree.NodeDecoder;
import dev.prepage.store.tree.NodeId;
import dev.prepage.store.tree.NodeRef;
import dev.prepage.store.tree.NodeSet;
import dev.prepage.store.tree.NodeSource;
import dev.prepage.store.tree.Reach;
import dev.prepage.store.tree.TreeKind;
import io.lettuce.core.RedisFuture;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** A listing's nodes in Redis, as builds and clean-ups read them. */
final class StoredNodes implements NodeSource {
  /** A build that has to mend more than this writes everything anew. */
  private static final int MOST_NAMED_LOSSES = 10_000;

  private final Redis redis;
  private final ListingKeys keys;
  private final NodeDecoder decoder = new NodeDecoder();

  StoredNodes(Redis redis, ListingKeys keys) {
    this.redis = redis;
    this.keys = keys;
  }

  @Override
  public List<Optional<Node>> fetch(List<NodeRef> refs) {
    List<byte[]> values = ask(refs.stream().map(NodeRef::id).toList(), redis.commands()::get);
    var nodes = new ArrayList<Optional<Node>>();
    for (int i = 0; i < refs.size(); i++) {
      byte[] value = values.get(i);
      nodes.add(value == null ? Optional.empty() : decoder.decode(refs.get(i), value));
    }
    return nodes;
  }

  Reach reach(CompactTrees trees) {
    return new Reach(this).add(TreeKind.rootsOf(trees));
  }

  /** Counts the blocks that are missing, and the branches that are missing or damaged. */
  long countLost(Reach reach) {
    NodeSet lost = reach.lostBranches();
    return lost.size() + KeySweep.countMissing(redis, keysOf(reach.nodes().without(lost)));
  }

  /** Checks every node of the trees, which costs a command for a few hundred unless one is lost. */
  Sharing share(CompactTrees trees) {
    Reach reach = reach(trees);
    long count = countLost(reach);
    if (count > MOST_NAMED_LOSSES) {
      return Sharing.NOTHING;
    }
    var lost = new HashSet<NodeId>();
    reach.lostBranches().forEach(lost::add);
    if (count > lost.size()) {
      reach.nodes().batches().forEach(batch -> addMissing(reach.nodes().idsOf(batch), lost));
    }
    return new Sharing(trees, Set.copyOf(lost));
  }

  KeySweep.Keys keysOf(NodeSet nodes) {
    return key -> nodes.forEach(id -> key.accept(keys.node(id)));
  }

  private void addMissing(List<NodeId> ids, Set<NodeId> missing) {
    List<Long> found = ask(ids, key -> redis.commands().exists(key));
    for (int i = 0; i < ids.size(); i++) {
      if (found.get(i) == 0) {
        missing.add(ids.get(i));
      }
    }
  }

  /** Sends a command for each node before it waits for any. */
  private <T> List<T> ask(List<NodeId> ids, Function<byte[], RedisFuture<T>> command) {
    return Attempts.patiently(
        () ->
            ids.stream().map(id -> command.apply(keys.node(id).getBytes(UTF_8))).toList().stream()
                .map(redis::await)
                .toList());
  }
}
