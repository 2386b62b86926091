package dev.prepage.store.tree;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.prepage.model.Bytes;

/** A row on its way into a tree. The object and its buffers are reused. */
public final class NewRow {
  /** Quick also before the optimizing compiler has run. */
  static final Hasher64 HASHER = Hashing.farmHashNa();

  private final Bytes key = new Bytes();
  private final Bytes value = new Bytes();
  private int prefixLength;
  private long digest;

  /** Whether the row before it is known to have the same key. */
  boolean repeats;

  static long hash(Bytes bytes) {
    return HASHER.hashBytesToLong(bytes.array(), 0, bytes.length());
  }

  /** The whole key, for the caller to clear and fill. */
  public Bytes key() {
    return key;
  }

  /** For the caller to clear and fill. */
  public Bytes value() {
    return value;
  }

  /**
   * Completes the row.
   *
   * @param prefixLength how much of the key is stored; the value must imply the rest
   * @param digest a hash of that prefix and the value
   */
  public NewRow complete(int prefixLength, long digest) {
    this.prefixLength = prefixLength;
    this.digest = digest;
    repeats = false;
    return this;
  }

  /** For a caller that has no hash at hand. */
  NewRow complete(int prefixLength) {
    return complete(prefixLength, HASHER.hashLongLongToLong(hash(key), hash(value)));
  }

  long digest() {
    return digest;
  }

  /** Appends the row in its loose form, from which {@link #read} restores it. */
  void appendTo(Bytes to) {
    Packed.appendNumber(to, (long) prefixLength << 1 | (repeats ? 1 : 0)).appendLong(digest);
    Packed.appendString(to, key.array(), 0, key.length());
    Packed.appendString(to, value.array(), 0, value.length());
  }

  NewRow read(byte[] loose, Packed in) {
    int flagged = in.smallNumber();
    complete(flagged >> 1, in.fixedLong()).repeats = (flagged & 1) != 0;
    int start = in.skipString();
    key.clear().append(loose, start, in.position() - start);
    start = in.skipString();
    value.clear().append(loose, start, in.position() - start);
    return this;
  }

  /** Appends the next of some loose rows in the form that a block holds. */
  static void store(byte[] loose, Packed in, Bytes block) {
    int prefixLength = in.smallNumber() >> 1;
    in.fixedLong();
    Packed.appendString(block, loose, in.skipString(), prefixLength);
    int start = in.skipString();
    Packed.appendString(block, loose, start, in.position() - start);
  }
}
