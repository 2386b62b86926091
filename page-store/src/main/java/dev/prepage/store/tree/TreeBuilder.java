package dev.prepage.store.tree;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;

/**
 * Builds a tree from rows in the order of their keys, or from the {@link TreePart}s that several
 * tasks have built. The tree is the same either way. It holds one open node of each height.
 */
public final class TreeBuilder implements AutoCloseable {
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
  public void addPart(InputStream part) {
    var in = new DataInputStream(part);
    var row = new NewRow();
    try {
      for (int kind = in.read(); kind >= 0; kind = in.read()) {
        byte[] piece = new byte[in.readInt()];
        in.readFully(piece);
        switch (TreePart.Piece.values()[kind]) {
          case ROWS -> {
            for (var rows = new Packed(piece, 0); rows.position() < piece.length; ) {
              add(row.read(piece, rows));
            }
          }
          case ANCHOR -> endBlockAndBranch();
          case NODE -> adopt(Child.read(piece));
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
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
