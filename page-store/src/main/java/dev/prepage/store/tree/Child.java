package dev.prepage.store.tree;

import dev.prepage.model.Bytes;

/** A finished node that waits for its parent. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Child(byte[] firstKey, NodeRef ref) {
  static Child read(byte[] row) {
    var in = new Packed(row, 0);
    return new Child(in.string(), NodeRef.read(row, in.skipString()));
  }

  /** As a branch's row. */
  Bytes appendTo(Bytes to) {
    Bytes value = ref.appendTo(new Bytes(48));
    return Packed.appendString(Packed.appendString(to, firstKey), value.array(), 0, value.length());
  }
}
