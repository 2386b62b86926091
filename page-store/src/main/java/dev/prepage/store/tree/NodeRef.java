package dev.prepage.store.tree;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.prepage.model.Bytes;
import dev.prepage.model.PrepageException;
import java.io.Serializable;
import java.util.Base64;

/**
 * What a parent knows of a child, and a generation's meta of a root.
 *
 * @param rows in all the blocks at or under the node
 * @param height 0 for a block, and else one more than the children's
 * @param bytes stored for the node and all that is under it
 * @param checksum the CRC-32C of the stored value
 * @param digest equal for nodes with equal content; only builds use it
 */
public record NodeRef(long rows, int height, NodeId id, long bytes, int checksum, long digest)
    implements Serializable {

  /** From the form that a meta holds. */
  public static NodeRef parse(String text) {
    try {
      return read(Base64.getDecoder().decode(text), 0);
    } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
      throw PrepageException.failed(
          "a generation's meta document in Redis names no root: check that nothing else writes"
              + " under this --prefix",
          e);
    }
  }

  static NodeRef read(byte[] bytes, int offset) {
    var in = new Packed(bytes, offset);
    long rows = in.number();
    int height = in.smallNumber();
    int start = in.skipString();
    String generation = new String(bytes, start, in.position() - start, ISO_8859_1);
    var id = new NodeId(generation, in.smallNumber(), in.smallNumber());
    return new NodeRef(rows, height, id, in.number(), in.fixedInt(), in.fixedLong());
  }

  /** The form that a meta holds. */
  public String text() {
    return Base64.getEncoder().encodeToString(appendTo(new Bytes(64)).toArray());
  }

  public boolean isBlock() {
    return height == 0;
  }

  Bytes appendTo(Bytes to) {
    Packed.appendNumber(to, rows);
    Packed.appendNumber(to, height);
    Packed.appendString(to, id.generation().getBytes(ISO_8859_1));
    Packed.appendNumber(to, id.part());
    Packed.appendNumber(to, id.number());
    return Packed.appendNumber(to, bytes).appendInt(checksum).appendLong(digest);
  }
}
