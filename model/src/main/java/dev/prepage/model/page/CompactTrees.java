package dev.prepage.model.page;

import java.io.Serializable;

/**
 * Where a compact generation's blocks are, and how large. A root is opaque text, and is empty if
 * the generation has no such tree.
 *
 * @param writtenBytes of the blocks that its build stored
 * @param sharedBytes of those that it took over from the generation before
 */
public record CompactTrees(
    String entriesRoot, String groupsRoot, String indexRoot, long writtenBytes, long sharedBytes)
    implements Serializable {

  /** Those of a generation that is still being written. */
  public static final CompactTrees UNWRITTEN = new CompactTrees("", "", "", 0, 0);
}
