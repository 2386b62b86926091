package dev.prepage.store.tree;

import dev.prepage.model.Bytes;
import java.util.function.Consumer;

/**
 * Builds the blocks of any stretch of a tree's rows, and the branches just above them.
 *
 * <p>Where nodes end before its first anchor depends on the stretch before, and its last nodes may
 * go on in the next. So it leaves both ends loose, for the {@link TreeBuilder} that joins the
 * parts. They come to a few hundred kilobytes, however long the stretch is.
 */
public final class TreePart implements AutoCloseable {
  /** The output is a series of these, each with its length and its bytes. */
  enum PartSection {
    ROWS,
    ANCHOR,
    NODE
  }

  static final int HEADER_BYTES = 1 + Integer.BYTES;

  private final Consumer<Bytes> output;
  private final NodeMaker maker;
  private final OpenBlock block;
  private final OpenBranch branch;
  private final Bytes scratch = new Bytes();
  private boolean anchored;

  /**
   * Begins a part.
   *
   * @param output takes the bytes for {@link TreeBuilder#addPart}, in buffers that are reused
   */
  public TreePart(BaseTree base, NodeSink sink, Consumer<Bytes> output) {
    this.output = output;
    maker = new NodeMaker(base, sink);
    block = new OpenBlock(maker);
    branch = new OpenBranch(maker, this::write);
  }

  public void add(NewRow row) {
    OpenBlock.Cut cut = block.cutBefore(row);
    // The first row may repeat the last key of the part before, and then is no anchor.
    if (cut != OpenBlock.Cut.NOTHING && !block.isEmpty()) {
      if (anchored) {
        branch.add(block.end());
      } else {
        writeLooseRows();
      }
      if (cut == OpenBlock.Cut.BLOCK_AND_BRANCH) {
        anchor();
      }
    }
    block.add(row);
  }

  public void finish() {
    branch.children().forEach(this::write);
    writeLooseRows();
  }

  @Override
  public void close() {
    maker.close();
  }

  private void anchor() {
    if (!anchored) {
      write(PartSection.ANCHOR, scratch.clear());
      anchored = true;
    }
    branch.end();
  }

  private void writeLooseRows() {
    write(PartSection.ROWS, block.looseRows());
    block.clear();
  }

  private void write(Child node) {
    write(PartSection.NODE, node.appendTo(scratch.clear()));
  }

  @SuppressWarnings("EnumOrdinal") // Read back by the same build.
  private void write(PartSection kind, Bytes piece) {
    output.accept(new Bytes(HEADER_BYTES).appendByte(kind.ordinal()).appendInt(piece.length()));
    output.accept(piece);
  }
}
