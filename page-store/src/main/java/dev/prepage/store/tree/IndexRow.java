package dev.prepage.store.tree;

import com.dynatrace.hash4j.hashing.Hashing;
import dev.prepage.model.Bytes;
import java.util.ArrayList;
import java.util.List;

/**
 * A row of the index tree: where the entry with one key stands. It holds order keys and never
 * positions, so it changes only with its entry. Rows are ordered by the hashes of their keys.
 *
 * @param key its parts, as {@code OrderKeys} encodes them
 * @param facts what else a live listing knows of the key; empty in any other
 * @param order the entry's order key within a group; empty unless it is listed
 * @param groups ascending, and encoded like the key. A listing without groups has one, which is
 *     empty. An entry that is not listed has none
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record IndexRow(byte[] key, byte[] facts, byte[] order, List<byte[]> groups) {
  /** The tree stores nothing of a row's key. */
  public static final KeyRest KEY =
      row -> treeKey(new Packed(row.bytes(), row.valueStart()).string());

  public static long hashOf(byte[] key, int offset, int length) {
    return Hashing.xxh3_64().hashBytesToLong(key, offset, length);
  }

  /** The key in the tree of the row for an entry's key. */
  public static byte[] treeKey(byte[] key) {
    var treeKey = new Bytes(Long.BYTES + key.length);
    return treeKey.appendLong(hashOf(key, 0, key.length)).append(key).array();
  }

  public static IndexRow read(Row row) {
    var in = new Packed(row.bytes(), row.valueStart());
    byte[] key = in.string();
    byte[] facts = in.string();
    byte[] order = in.string();
    var groups = new ArrayList<byte[]>();
    while (in.position() < row.valueEnd()) {
      groups.add(in.string());
    }
    return new IndexRow(key, facts, order, groups);
  }

  /**
   * Appends a note, for {@link IndexNotes}, that an entry stands in a group.
   *
   * @param orderKey the group, and then the order within it
   */
  public static void appendPlace(Bytes to, Bytes key, Bytes orderKey, int groupLength) {
    Packed.appendString(to, key.array(), 0, key.length()).appendByte(0);
    Packed.appendString(to, orderKey.array(), groupLength, orderKey.length() - groupLength);
    Packed.appendString(to, orderKey.array(), 0, groupLength);
  }

  /** Appends a note, for {@link IndexNotes}, of a key's facts. A key has at most one such note. */
  public static void appendFacts(Bytes to, Bytes key, Bytes facts) {
    Packed.appendString(to, key.array(), 0, key.length());
    Packed.appendString(to, facts.array(), 0, facts.length()).appendByte(0);
  }
}
