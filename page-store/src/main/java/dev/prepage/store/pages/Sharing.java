package dev.prepage.store.pages;

import dev.prepage.model.page.CompactTrees;
import dev.prepage.store.tree.NodeId;
import java.io.Serializable;
import java.util.Set;

/**
 * What a compact build may share: the current generation's trees, less the nodes that Redis has
 * lost. Nothing frees them while the build holds the lease.
 */
public record Sharing(CompactTrees trees, Set<NodeId> lost) implements Serializable {
  public static final Sharing NOTHING = new Sharing(CompactTrees.UNWRITTEN, Set.of());

  /** What the trees take. */
  public long bytes() {
    return trees.writtenBytes() + trees.sharedBytes();
  }
}
