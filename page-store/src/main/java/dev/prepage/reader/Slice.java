package dev.prepage.reader;

import dev.prepage.model.Bytes;
import dev.prepage.model.json.JsonText;
import dev.prepage.store.layout.Snapshot;
import java.util.List;
import java.util.Optional;

/**
 * Consecutive entries of one generation, with cursors to go on from. Immutable.
 *
 * <p>A cursor is opaque and safe in a URL. It holds a place in the order, so it outlives rebuilds:
 * an entry that did not move is neither repeated nor skipped.
 */
public final class Slice {
  private static final int BYTES_AROUND_THE_ENTRIES = 512;

  private final Snapshot snapshot;
  private final Scope scope;
  private final long offset;
  private final long totalEntries;
  private final List<Entry> entries;
  private final End previous;
  private final End next;

  /** Works its cursor out once. Two threads at the same time would make the same text. */
  private final class End {
    private final Optional<Gap> gap;
    private Optional<String> text = Optional.empty();

    End(Optional<Gap> gap) {
      this.gap = gap;
    }

    Optional<String> cursor() {
      Optional<String> known = text;
      if (known.isEmpty()) {
        known = gap.map(at -> Cursor.at(at, snapshot, scope).text());
        text = known;
      }
      return known;
    }
  }

  Slice(
      Snapshot snapshot,
      Scope scope,
      long offset,
      long totalEntries,
      List<Entry> entries,
      Optional<Gap> previous,
      Optional<Gap> next) {
    this.snapshot = snapshot;
    this.scope = scope;
    this.offset = offset;
    this.totalEntries = totalEntries;
    this.entries = entries;
    this.previous = new End(previous);
    this.next = new End(next);
  }

  public String generation() {
    return snapshot.meta().generation();
  }

  /** See {@link ListingReader#version}. */
  public String version() {
    return snapshot.version();
  }

  /** How many entries come before this slice. */
  public long offset() {
    return offset;
  }

  /** The entries of the whole listing, or of the group. */
  public long totalEntries() {
    return totalEntries;
  }

  /** In the order in which they are read, also after a {@link #previous} cursor. */
  public List<Entry> entries() {
    return entries;
  }

  /** The entries' values; see {@link Entry#value}. */
  public <T> List<T> values(Class<T> type) {
    return entries.stream().map(entry -> entry.value(type)).toList();
  }

  /** The cursor for the entries after these; empty at the end. */
  public Optional<String> next() {
    return next.cursor();
  }

  /** The cursor for the entries before these; empty at the start. */
  public Optional<String> previous() {
    return previous.cursor();
  }

  /** This slice as one JSON document, in UTF-8, with the entries exactly as they are stored. */
  public byte[] bytes() {
    int size = BYTES_AROUND_THE_ENTRIES;
    for (Entry entry : entries) {
      size += entry.span().length() + 1;
    }
    var out = new Bytes(size);
    JsonText.appendQuoted(out.append("{\"listing\":"), scope.listing());
    JsonText.appendQuoted(out.append(",\"generation\":"), generation());
    if (!scope.group().isEmpty()) {
      JsonText.appendArray(out.append(",\"group\":"), scope.group());
    }
    out.append(",\"offset\":").appendDigits(offset);
    out.append(",\"totalEntries\":").appendDigits(totalEntries);
    appendCursor(out.append(",\"previous\":"), previous());
    appendCursor(out.append(",\"next\":"), next());
    out.append(",\"entries\":[");
    for (int i = 0; i < entries.size(); i++) {
      entries.get(i).span().appendTo(i == 0 ? out : out.appendByte(','));
    }
    return out.append("]}").toArray();
  }

  private static void appendCursor(Bytes out, Optional<String> cursor) {
    cursor.ifPresentOrElse(text -> JsonText.appendQuoted(out, text), () -> out.append("null"));
  }
}
