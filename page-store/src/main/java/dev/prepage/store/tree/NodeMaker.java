package dev.prepage.store.tree;

import dev.prepage.model.Bytes;
import java.util.List;
import java.util.Optional;

/** Takes a node from the base tree where that has it, and else compresses and stores it. */
final class NodeMaker implements AutoCloseable {
  private final BaseTree base;
  private final NodeSink sink;
  private final Frames frames = new Frames();
  private final Bytes content = new Bytes();

  NodeMaker(BaseTree base, NodeSink sink) {
    this.base = base;
    this.sink = sink;
  }

  /**
   * Makes a block.
   *
   * @param shareable false within a run of equal keys, whose blocks may be equal too. A node that
   *     stood twice in one tree would be counted once
   */
  Child block(byte[] firstKey, Bytes looseRows, int rows, long digest, boolean shareable) {
    Optional<NodeRef> shared = shareable ? base.find(0, firstKey, digest) : Optional.empty();
    if (shared.isPresent()) {
      return new Child(firstKey, shared.get());
    }
    Node.begin(content, rows);
    var in = new Packed(looseRows.array(), 0);
    for (int row = 0; row < rows; row++) {
      NewRow.store(looseRows.array(), in, content);
    }
    return new Child(firstKey, store(rows, 0, 0, digest));
  }

  /** The digest covers the children's names, so a branch is shared only if they all are. */
  Child branch(List<Child> children) {
    Node.begin(content, children.size());
    long rows = 0;
    long bytes = 0;
    for (Child child : children) {
      child.appendTo(content);
      rows += child.ref().rows();
      bytes += child.ref().bytes();
    }
    byte[] firstKey = children.get(0).firstKey();
    int height = children.get(0).ref().height() + 1;
    long digest = NewRow.hash(content);
    Optional<NodeRef> shared = base.find(height, firstKey, digest);
    return new Child(
        firstKey, shared.isPresent() ? shared.get() : store(rows, height, bytes, digest));
  }

  @Override
  public void close() {
    frames.close();
  }

  private NodeRef store(long rows, int height, long bytesBelow, long digest) {
    Bytes frame = frames.compress(content.array(), 0, content.length());
    int checksum = Frames.checksum(frame.array(), frame.length());
    long bytes = bytesBelow + frame.length();
    return new NodeRef(rows, height, sink.store(frame), bytes, checksum, digest);
  }
}
