package dev.prepage.store.tree;

import dev.prepage.model.Bytes;
import java.util.ArrayList;
import java.util.List;

/**
 * Builds a tree from rows in the order of their keys, or from the {@link TreePart}s that several
 * tasks have built. The tree is the same either way. It holds one open node of each height.
 */
public final class TreeBuilder implements AutoCloseable {
  /** Reads forward through what a part wrote. */
  @FunctionalInterface
  public interface PartInput {
    void copy(long position, int length, Bytes to);
  }

  private final NodeMaker maker;
  private final OpenBlock block;

  /** By the height of their children. */
  private final List<OpenBranch> branches = new ArrayList<>();

  public TreeBuilder(BaseTree base, NodeSink sink) {
    maker = new NodeMaker(base, sink);
    block = new OpenBlock(maker);
  }

  public void add(NewRow row) {
    switch (block.cutBefore(row)) {
      case BLOCK_AND_BRANCH -> endBlockAndBranch();
      case BLOCK -> adopt(block.end());
      case NOTHING -> {}
    }
    block.add(row);
  }

  /** Adds what a {@link TreePart} wrote. */
  @SuppressWarnings("EnumOrdinal") // Written by the same build.
  public void addPart(long length, PartInput part) {
    var piece = new Bytes();
    var row = new NewRow();
    for (long position = 0; position < length; position += piece.length()) {
      part.copy(position, TreePart.HEADER_BYTES, piece.clear());
      position += TreePart.HEADER_BYTES;
      TreePart.PartSection kind = TreePart.PartSection.values()[piece.array()[0]];
      part.copy(position, Bytes.intAt(piece.array(), 1), piece.clear());
      switch (kind) {
        case ROWS -> {
          for (var rows = new Packed(piece.array(), 0); rows.position() < piece.length(); ) {
            add(row.read(piece.array(), rows));
          }
        }
        case ANCHOR -> endBlockAndBranch();
        case NODE -> adopt(Child.read(piece.array()));
      }
    }
  }

  /** Returns the root. That of a tree without rows is an empty block. */
  public NodeRef finish() {
    adopt(block.end());
    for (int height = 0; ; height++) {
      OpenBranch open = branches.get(height);
      if (height == branches.size() - 1 && open.children().size() == 1) {
        return open.children().get(0).ref();
      }
      open.end();
    }
  }

  @Override
  public void close() {
    maker.close();
  }

  private void endBlockAndBranch() {
    if (!block.isEmpty()) {
      adopt(block.end());
      branches.get(0).end();
    }
  }

  private void adopt(Child child) {
    int height = child.ref().height();
    while (branches.size() <= height) {
      branches.add(new OpenBranch(maker, this::adopt));
    }
    branches.get(height).add(child);
  }
}
