package dev.prepage.store.tree;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The nodes that some roots reach. Finding them reads no block, and no branch twice, so a tree that
 * shares most of an earlier one adds little work.
 */
public final class Reach {
  private final NodeSource source;
  private final NodeSet nodes = new NodeSet();
  private final NodeSet lostBranches = new NodeSet();
  private long bytes;

  public Reach(NodeSource source) {
    this.source = source;
  }

  public Reach add(List<NodeRef> roots) {
    var branches = new ArrayList<NodeRef>();
    for (NodeRef ref : roots) {
      if (nodes.add(ref.id())) {
        bytes += ref.bytes();
        if (!ref.isBlock()) {
          branches.add(ref);
        }
      }
    }
    List<Optional<Node>> fetched = branches.isEmpty() ? List.of() : source.fetch(branches);
    for (int i = 0; i < branches.size(); i++) {
      NodeId id = branches.get(i).id();
      fetched.get(i).ifPresentOrElse(this::addChildren, () -> lostBranches.add(id));
    }
    return this;
  }

  /** With the lost branches, but not what only they reach. It grows with later roots. */
  public NodeSet nodes() {
    return nodes;
  }

  /** Those that are missing or damaged. */
  public NodeSet lostBranches() {
    return lostBranches;
  }

  /** What the nodes' stored values come to, each counted once. */
  public long bytes() {
    return bytes;
  }

  private void addChildren(Node branch) {
    var children = new ArrayList<NodeRef>(branch.size());
    for (int child = 0; child < branch.size(); child++) {
      children.add(branch.child(child));
      bytes -= children.get(child).bytes(); // The branch's figure included it.
    }
    add(children);
  }
}
