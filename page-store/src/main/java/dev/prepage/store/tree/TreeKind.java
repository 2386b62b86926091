package dev.prepage.store.tree;

import dev.prepage.model.page.CompactTrees;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** The trees that a compact generation may have. */
public enum TreeKind {
  /** A row for each entry in each of its groups. It stores the group, and the item. */
  ENTRIES,
  /** Of {@link GroupRow}s. */
  GROUPS,
  /** Of {@link IndexRow}s. */
  INDEX;

  public static List<NodeRef> rootsOf(CompactTrees trees) {
    return Arrays.stream(values()).flatMap(kind -> kind.rootIn(trees).stream()).toList();
  }

  public Optional<NodeRef> rootIn(CompactTrees trees) {
    String root =
        switch (this) {
          case ENTRIES -> trees.entriesRoot();
          case GROUPS -> trees.groupsRoot();
          case INDEX -> trees.indexRoot();
        };
    return root.isEmpty() ? Optional.empty() : Optional.of(NodeRef.parse(root));
  }
}
