package dev.prepage.write;

import static java.util.Objects.requireNonNull;

import dev.prepage.model.page.CompactTrees;
import dev.prepage.model.page.GroupTotal;
import dev.prepage.model.page.StoredMeta;
import dev.prepage.store.pages.NodeWriter;
import dev.prepage.store.pages.Sharing;
import dev.prepage.store.tree.GroupRow;
import dev.prepage.store.tree.NewRow;
import dev.prepage.store.tree.NodeRef;
import dev.prepage.store.tree.TreeBuilder;
import dev.prepage.store.tree.TreeKind;
import dev.prepage.store.tree.TreePart;
import dev.prepage.temp.TempFile;
import dev.prepage.temp.TempInput;
import dev.prepage.temp.TempOutput;
import dev.prepage.temp.TempStore;
import java.util.List;
import java.util.function.Consumer;

/** Writes the trees of a compact generation: a part in each task, which one task then joins. */
final class TreeWriter {
  /** The index's writers have the odd numbers, and the others the even ones. */
  private static final int ENTRIES_JOINER = 0;

  private static final int INDEX_JOINER = 1;

  private final WriteJob job;
  private final StoredMeta meta;
  private final TempStore temp;
  private final Sharing sharing;

  TreeWriter(WriteJob job, StoredMeta meta) {
    this.job = job;
    this.meta = meta;
    temp = job.workspace().temp();
    sharing = job.sharing(meta);
  }

  /**
   * Writes a stretch of a tree.
   *
   * @param task a number that no other part of this tree has
   * @param rows adds the stretch's rows
   */
  TreeParts writePart(TreeKind kind, int task, Consumer<TreePart> rows) {
    int number = (kind == TreeKind.INDEX ? INDEX_JOINER : ENTRIES_JOINER) + 2 * (task + 1);
    try (NodeWriter nodes = open(number);
        var out = new TempOutput(temp, "tree");
        var part = new TreePart(nodes.base(sharing, kind), nodes, out::write)) {
      rows.accept(part);
      part.finish();
      return new TreeParts(List.of(out.file()), nodes.finish());
    }
  }

  /** Returns the meta with the roots of its entries and its groups. */
  StoredMeta joinEntries(TreeParts parts, Iterable<GroupTotal> groups) {
    try (NodeWriter nodes = open(ENTRIES_JOINER)) {
      String entries = join(TreeKind.ENTRIES, parts, nodes);
      String directory = meta.grouped() ? writeGroups(groups, nodes) : "";
      return withTrees(entries, directory, "", parts.writtenBytes() + nodes.finish());
    }
  }

  /** Returns the meta, which has its other roots by now, with that of its index. */
  StoredMeta joinIndex(TreeParts parts) {
    CompactTrees others = requireNonNull(meta.trees());
    try (NodeWriter nodes = open(INDEX_JOINER)) {
      String index = join(TreeKind.INDEX, parts, nodes);
      long written = others.writtenBytes() + parts.writtenBytes() + nodes.finish();
      return withTrees(others.entriesRoot(), others.groupsRoot(), index, written);
    }
  }

  private String join(TreeKind kind, TreeParts parts, NodeWriter nodes) {
    try (var tree = new TreeBuilder(nodes.base(sharing, kind), nodes)) {
      for (TempFile file : parts.files()) {
        tree.addPart(file.length(), new TempInput(temp, file)::copy);
      }
      return tree.finish().text();
    }
  }

  private String writeGroups(Iterable<GroupTotal> groups, NodeWriter nodes) {
    try (var tree = new TreeBuilder(nodes.base(sharing, TreeKind.GROUPS), nodes)) {
      var row = new NewRow();
      groups.forEach(group -> tree.add(GroupRow.write(group, row)));
      return tree.finish().text();
    }
  }

  private StoredMeta withTrees(String entries, String groups, String index, long written) {
    List<NodeRef> roots = TreeKind.rootsOf(new CompactTrees(entries, groups, index, 0, 0));
    long shared = roots.stream().mapToLong(NodeRef::bytes).sum() - written;
    return meta.withTrees(new CompactTrees(entries, groups, index, written, shared));
  }

  private NodeWriter open(int part) {
    return NodeWriter.open(job.address(), meta.listing(), meta.generation(), part);
  }
}
