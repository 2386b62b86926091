package dev.prepage.reader;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A page as Redis holds it. Immutable. Only the totals and the entries cost any parsing. */
public final class Page {
  private final Generation generation;
  private final List<String> group;
  private final long number;
  private final byte[] document;
  private volatile @Nullable List<Entry> parsedEntries;

  Page(Generation generation, List<String> group, long number, byte[] document) {
    this.generation = generation;
    this.group = group;
    this.number = number;
    this.document = document;
  }

  /** A copy of the stored JSON document, in UTF-8. */
  public byte[] bytes() {
    return document.clone();
  }

  /** The stored document without a copy, read-only. */
  public ByteBuffer buffer() {
    return ByteBuffer.wrap(document).asReadOnlyBuffer();
  }

  /** Equal for two pages of one build, so it makes a good {@code ETag}. */
  public String generation() {
    return generation.id();
  }

  /** Counted from 1. */
  public long number() {
    return number;
  }

  /** How many entries come before this page. A slice from there gives cursors. */
  public long offset() {
    return (number - 1) * total("pageSize");
  }

  /** The pages of the whole listing, or of the group. */
  public long totalPages() {
    return total("totalPages");
  }

  /** The entries of the whole listing, or of the group. */
  public long totalEntries() {
    return total("totalEntries");
  }

  public List<Entry> entries() {
    List<Entry> entries = parsedEntries;
    if (entries == null) {
      entries =
          JsonSpan.of(document).member("entries").elements().stream()
              .map(item -> new Entry(item, generation.binder()))
              .toList();
      if (entries.size() != Math.min(total("pageSize"), totalEntries() - offset())) {
        throw JsonSpan.damaged();
      }
      parsedEntries = entries;
    }
    return entries;
  }

  /** The entries' values; see {@link Entry#value}. */
  public <T> List<T> values(Class<T> type) {
    return entries().stream().map(entry -> entry.value(type)).toList();
  }

  /** The stored document. */
  @Override
  public String toString() {
    return new String(document, UTF_8);
  }

  /** Another page of the same generation and group. */
  CompletableFuture<Page> sibling(long otherNumber) {
    return generation.page(group, otherNumber);
  }

  private long total(String field) {
    return JsonSpan.of(document).member(field).asLong();
  }
}
