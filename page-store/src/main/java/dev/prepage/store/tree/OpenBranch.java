package dev.prepage.store.tree;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** The last branch of one height, while it still takes children. */
final class OpenBranch {
  private final NodeMaker maker;
  private final Consumer<Child> parent;
  private final List<Child> children = new ArrayList<>();
  private int keyBytes;

  OpenBranch(NodeMaker maker, Consumer<Child> parent) {
    this.maker = maker;
    this.parent = parent;
  }

  List<Child> children() {
    return children;
  }

  void add(Child child) {
    int height = child.ref().height();
    // Anchors, and not this rule, end the branches just above the blocks.
    if (height > 0 && Cuts.beginsBranch(child.firstKey(), height, children.size())) {
      end();
    }
    children.add(child);
    keyBytes += child.firstKey().length;
    if (Cuts.isFull(children.size(), keyBytes)) {
      end();
    }
  }

  /** Hands the branch to its parent, unless it is empty, and begins the next. */
  void end() {
    if (!children.isEmpty()) {
      Child branch = maker.branch(children);
      children.clear();
      keyBytes = 0;
      parent.accept(branch);
    }
  }
}
