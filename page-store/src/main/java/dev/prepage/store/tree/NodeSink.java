package dev.prepage.store.tree;

import dev.prepage.model.Bytes;

/** Where a build puts the nodes that it cannot share. */
@FunctionalInterface
public interface NodeSink {
  /** Stores a frame under a fresh name. The caller may reuse the buffer. */
  NodeId store(Bytes frame);
}
