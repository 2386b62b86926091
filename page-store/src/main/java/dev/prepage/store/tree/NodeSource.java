package dev.prepage.store.tree;

import java.util.List;
import java.util.Optional;

/** Where a build or a clean-up reads branches. */
@FunctionalInterface
public interface NodeSource {
  /** Fetches them together. A node that is lost or damaged gives an empty answer. */
  List<Optional<Node>> fetch(List<NodeRef> refs);
}
