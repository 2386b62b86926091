package dev.prepage.reader;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.prepage.model.page.StoredMeta;
import dev.prepage.store.layout.StoredPage;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A page as one JSON document. Immutable. Only the totals and the entries cost any parsing. */
public final class Page {
  private final Generation generation;
  private final String version;
  private final Scope scope;
  private final long number;
  private final StoredPage stored;
  private volatile @Nullable List<Entry> knownEntries;

  Page(Generation generation, String version, Scope scope, long number, StoredPage stored) {
    this.generation = generation;
    this.version = version;
    this.scope = scope;
    this.number = number;
    this.stored = stored;
  }

  /** A copy of the JSON document, in UTF-8. */
  public byte[] bytes() {
    return stored.document().clone();
  }

  /** The document without a copy, read-only. */
  public ByteBuffer buffer() {
    return ByteBuffer.wrap(stored.document()).asReadOnlyBuffer();
  }

  /** Equal for two pages of one build. */
  public String generation() {
    return generation.id();
  }

  /** See {@link ListingReader#version}. */
  public String version() {
    return version;
  }

  /** Counted from 1. */
  public long number() {
    return number;
  }

  /** How many entries come before this page. A slice from there gives cursors. */
  public long offset() {
    return stored.offset();
  }

  /** The pages of the whole listing, or of the group. */
  public long totalPages() {
    return StoredMeta.pagesFor(stored.totalEntries(), stored.pageSize());
  }

  /** The entries of the whole listing, or of the group. */
  public long totalEntries() {
    return stored.totalEntries();
  }

  public List<Entry> entries() {
    List<Entry> entries = knownEntries;
    if (entries == null) {
      entries = Entry.listOf(stored.items(), generation.parts().binder());
      knownEntries = entries;
    }
    return entries;
  }

  /** The entries' values; see {@link Entry#value}. */
  public <T> List<T> values(Class<T> type) {
    return entries().stream().map(entry -> entry.value(type)).toList();
  }

  /** The document. */
  @Override
  public String toString() {
    return new String(stored.document(), UTF_8);
  }

  /** Another page of the same version and group. */
  CompletableFuture<Page> sibling(long otherNumber) {
    return new Pager(new Read(generation, () -> false), scope).page(otherNumber);
  }
}
