package dev.prepage.store.tree;

import dev.prepage.model.PrepageException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The tree that a build shares nodes with. Asked in the order of the keys, it fetches each branch
 * once, holds only a few, and never reads a block. For one thread.
 */
public final class BaseTree {
  private static final int FETCHED_TOGETHER = 32;

  /** Neighbouring children of one branch. */
  private record Siblings(Node parent, int first, List<Optional<Node>> nodes) {}

  private final Optional<NodeRef> root;
  private final Set<NodeId> lost;
  private final NodeSource source;
  private final Map<Integer, Siblings> fetchedByHeight = new HashMap<>();
  private @Nullable Node top;

  /**
   * Nothing at or under a lost node is shared.
   *
   * @param lost found beforehand, so that every attempt at a task decides alike
   */
  public BaseTree(Optional<NodeRef> root, Set<NodeId> lost, NodeSource source) {
    this.root = root.filter(ref -> !lost.contains(ref.id()));
    this.lost = lost;
    this.source = source;
  }

  /** The node that has this height, first key and content. */
  Optional<NodeRef> find(int height, byte[] firstKey, long digest) {
    if (root.isEmpty() || root.get().height() <= height) {
      return root.filter(ref -> ref.height() == height && ref.digest() == digest);
    }
    if (top == null) {
      top = source.fetch(List.of(root.get())).get(0).orElseThrow(BaseTree::lostMeanwhile);
    }
    Node branch = top;
    for (int below = root.get().height() - 1; below > height; below--) {
      int child = branch.childFor(firstKey);
      if (child < 0 || (!lost.isEmpty() && lost.contains(branch.child(child).id()))) {
        return Optional.empty();
      }
      branch = fetch(branch, child, below);
    }
    int child = branch.childFor(firstKey);
    return child < 0
        ? Optional.empty()
        : Optional.of(branch.child(child))
            .filter(ref -> ref.digest() == digest && !lost.contains(ref.id()));
  }

  private Node fetch(Node parent, int child, int height) {
    Siblings held = fetchedByHeight.get(height);
    if (held == null
        || held.parent != parent
        || child < held.first
        || child >= held.first + held.nodes.size()) {
      var refs = new ArrayList<NodeRef>();
      for (int next = child; next < Math.min(parent.size(), child + FETCHED_TOGETHER); next++) {
        refs.add(parent.child(next));
      }
      held = new Siblings(parent, child, source.fetch(refs));
      fetchedByHeight.put(height, held);
    }
    return held.nodes.get(child - held.first).orElseThrow(BaseTree::lostMeanwhile);
  }

  private static PrepageException lostMeanwhile() {
    return PrepageException.failed(
        "Redis lost keys of the current generation during the build, so nothing was published:"
            + " build again");
  }
}
