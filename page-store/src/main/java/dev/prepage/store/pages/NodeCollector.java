package dev.prepage.store.pages;

import dev.prepage.model.PrepageException;
import dev.prepage.store.redis.Attempts;
import dev.prepage.store.redis.Redis;
import dev.prepage.store.tree.NodeRef;
import dev.prepage.store.tree.NodeSet;
import dev.prepage.store.tree.Reach;
import dev.prepage.store.tree.TreeKind;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * Frees the nodes that no kept generation reaches.
 *
 * <p>Only the holder of the lease does so, and a build does so before it chooses what to share or
 * after it has published. So a node that is found unreachable stays so for good, and a collector
 * that is paused after that finding can do no harm.
 */
final class NodeCollector {
  private final Ledger ledger;
  private final Redis redis;
  private final Lease lease;
  private final StoredNodes nodes;
  private final NodeRecords records;
  private final History history;
  private final Generations generations;

  NodeCollector(Ledger ledger, Lease lease) {
    this.ledger = ledger;
    this.lease = lease;
    redis = ledger.redis();
    nodes = new StoredNodes(redis, ledger.keys());
    records = new NodeRecords(redis, ledger.keys());
    history = lease.readHistory();
    generations = new Generations(ledger, history);
  }

  /** For a caller without the lease. If a build has that, the build does the work as it ends. */
  static void expireUnlessBusy(Ledger ledger) {
    if (new Generations(ledger, ledger.read()).retiredTrees().isEmpty()) {
      return;
    }
    Lease lease;
    try {
      lease = Lease.acquire(ledger);
    } catch (PrepageException e) {
      if (e.kind() == PrepageException.Kind.BUSY) {
        return;
      }
      throw e;
    }
    try {
      new NodeCollector(ledger, lease).expireRetired();
    } finally {
      Attempts.despiteInterrupt(lease::release);
    }
  }

  /** Lets the newly retired compact generations expire, apart from what kept ones share. */
  void expireRetired() {
    List<String> retired = generations.retiredTrees();
    if (retired.isEmpty()) {
      return;
    }
    // A failover that undid the retirement would point readers at expiring nodes.
    new Replicas(redis, ledger.waits()).awaitEverythingWritten(ledger.keys(), lease.generation());
    retired.forEach(generations::expire);
    // Builds that never published have a clean-up of their own, which comes twice.
    free(retired, history::isUnpublished, keys -> KeySweep.expire(redis, keys, Generations.GRACE));
    retired.forEach(generations::stampExpiring);
  }

  /** Once no generation is kept. Nodes that are already in their last minute go too. */
  void removeAll() {
    free(history.notKept(), generation -> false, keys -> KeySweep.remove(redis, keys));
  }

  private void free(
      Collection<String> retired, Predicate<String> spared, Consumer<KeySweep.Keys> how) {
    NodeSet recorded = records.read();
    var reach = new Reach(nodes).add(rootsOf(history.kept()));
    NodeSet needed = reach.nodes().copy();
    needed.addAll(recorded.writtenBy(spared));
    // The retired trees name their nodes too, in case Redis has lost the records.
    NodeSet known = reach.add(rootsOf(retired)).nodes();
    known.addAll(recorded);
    NodeSet unneeded = known.without(needed);

    lease.readHistory(); // Throws if another build may have changed what is kept.
    how.accept(nodes.keysOf(unneeded));
    new Replicas(redis, ledger.waits()).awaitOwnWrites();
    records.replace(recorded, needed, lease);
  }

  private List<NodeRef> rootsOf(Collection<String> ids) {
    return ids.stream()
        .flatMap(id -> generations.trees(id).stream())
        .flatMap(trees -> TreeKind.rootsOf(trees).stream())
        .toList();
  }
}
