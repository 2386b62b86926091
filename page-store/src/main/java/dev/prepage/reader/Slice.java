package dev.prepage.reader;

import dev.prepage.model.Bytes;
import dev.prepage.model.page.GenerationMeta;
import java.util.List;
import java.util.Optional;

/**
 * Consecutive entries of one generation, with cursors to go on from. Immutable.
 *
 * <p>A cursor is opaque and safe in a URL. It holds a place in the order, so it outlives rebuilds:
 * an entry that did not move is neither repeated nor skipped.
 */
public final class Slice {
  private final GenerationMeta meta;
  private final List<String> group;
  private final long offset;
  private final long totalEntries;
  private final List<Entry> entries;
  private final Optional<String> previous;
  private final Optional<String> next;

  Slice(
      GenerationMeta meta,
      List<String> group,
      long offset,
      long totalEntries,
      List<Entry> entries,
      Optional<String> previous,
      Optional<String> next) {
    this.meta = meta;
    this.group = group;
    this.offset = offset;
    this.totalEntries = totalEntries;
    this.entries = entries;
    this.previous = previous;
    this.next = next;
  }

  public String generation() {
    return meta.generation();
  }

  /** How many entries come before this slice. */
  public long offset() {
    return offset;
  }

  /** The entries of the whole listing, or of the group. */
  public long totalEntries() {
    return totalEntries;
  }

  /** In the listing's order, also after a {@link #previous} cursor. */
  public List<Entry> entries() {
    return entries;
  }

  /** The entries' values; see {@link Entry#value}. */
  public <T> List<T> values(Class<T> type) {
    return entries.stream().map(entry -> entry.value(type)).toList();
  }

  /** The cursor for the entries after these; empty at the end. */
  public Optional<String> next() {
    return next;
  }

  /** The cursor for the entries before these; empty at the start. */
  public Optional<String> previous() {
    return previous;
  }

  /** This slice as one JSON document, in UTF-8, with the entries exactly as they are stored. */
  public byte[] bytes() {
    Bytes out = Json.open(meta);
    if (!group.isEmpty()) {
      out.append(",\"group\":" + Json.array(group));
    }
    out.append(",\"offset\":" + offset + ",\"totalEntries\":" + totalEntries);
    out.append(",\"previous\":" + previous.map(Json::quoted).orElse("null"));
    out.append(",\"next\":" + next.map(Json::quoted).orElse("null"));
    out.append(",\"entries\":");
    Json.appendArray(out, entries, entry -> entry.span().appendTo(out));
    return out.appendByte('}').toArray();
  }
}
