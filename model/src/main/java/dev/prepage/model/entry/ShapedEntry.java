package dev.prepage.model.entry;

import dev.prepage.model.Bytes;
import java.util.List;

/**
 * What a listing makes of one entry. The object and its buffers are reused: copy what must last.
 * Byte strings here compare unsigned, and none of one kind is the start of another.
 */
public final class ShapedEntry {
  /** Whether the entry goes into pages, if no other entry with its key displaces it. */
  public enum Standing {
    LISTED,
    /** It fails {@code --where} or {@code --require}. */
    FILTERED,
    /** It lacks a group value. */
    UNGROUPED
  }

  private final Bytes key = new Bytes();
  private final Bytes rank = new Bytes();
  private final Bytes facts = new Bytes();
  private final Bytes order = new Bytes();
  private final Bytes item = new Bytes(1024);

  Standing standing = Standing.FILTERED;
  List<Bytes> groups = List.of();
  int groupCount;
  int keyTextLength;
  boolean hasSortValue;

  ShapedEntry() {}

  public Standing standing() {
    return standing;
  }

  /**
   * The key's parts as {@code OrderKeys} encodes them; empty without keys. Set for any standing,
   * except that a record which lacks both its key and a {@code --require} field is filtered with an
   * empty key, and no rank or facts.
   */
  public Bytes key() {
    return key;
  }

  /**
   * Among entries with one key, the greatest stays. Empty if no rule applies. Set for any standing.
   */
  public Bytes rank() {
    return rank;
  }

  /**
   * As {@link EntryFacts} describes them; empty unless the listing is live. Set for any standing.
   */
  public Bytes facts() {
    return facts;
  }

  /**
   * How many distinct groups a listed entry is in. A listing without groups has one, which is
   * empty.
   */
  public int groupCount() {
    return groupCount;
  }

  /** A group's values as {@code OrderKeys} encodes them. */
  public Bytes group(int index) {
    return groups.get(index);
  }

  /**
   * Ascends through the pages: a listed entry's sort value, then its {@link #key} or else a hash.
   */
  public Bytes order() {
    return order;
  }

  /** A listed entry exactly as it stands in a page. */
  public Bytes item() {
    return item;
  }

  /** How long the key's JSON text is in the {@link #item}. */
  public int keyTextLength() {
    return keyTextLength;
  }

  public boolean hasSortValue() {
    return hasSortValue;
  }
}
