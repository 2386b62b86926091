package dev.prepage.reader;

import dev.prepage.model.PrepageException;
import dev.prepage.model.page.GenerationMeta;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;

/**
 * The reads of {@link ListingReader}, without blocking. Immutable and thread-safe.
 *
 * <p>Every failure, a wrong argument included, arrives through the future. Futures complete on
 * Lettuce's I/O threads, so a callback must not block.
 */
public final class AsyncListingReader {
  private final CurrentGenerations generations;
  private final String listing;
  private final List<String> group;

  AsyncListingReader(CurrentGenerations generations, String listing, List<String> group) {
    this.generations = generations;
    this.listing = listing;
    this.group = group;
  }

  /** See {@link ListingReader#group(String...)}. */
  public AsyncListingReader group(String... values) {
    return group(List.of(values));
  }

  /** See {@link ListingReader#group(List)}. */
  public AsyncListingReader group(List<String> values) {
    return new AsyncListingReader(generations, listing, List.copyOf(values));
  }

  /** See {@link ListingReader#page}. */
  public CompletableFuture<Page> page(long number) {
    if (number < 1) {
      return refuse("there is no page " + number + ": pages count from 1");
    }
    return generations.read(listing, generation -> generation.page(group, number));
  }

  /** See {@link ListingReader#pageAt}. */
  public CompletableFuture<Page> pageAt(String sortValue) {
    return generations.readWithMeta(
        listing, (generation, meta) -> new Sequence(generation, meta, group).pageAt(sortValue));
  }

  /** See {@link ListingReader#slice(long)}. */
  public CompletableFuture<Slice> slice(long offset) {
    return fromOffset(offset, OptionalInt.empty());
  }

  /** See {@link ListingReader#slice(long, int)}. */
  public CompletableFuture<Slice> slice(long offset, int count) {
    return fromOffset(offset, OptionalInt.of(count));
  }

  /** See {@link ListingReader#slice(String)}. */
  public CompletableFuture<Slice> slice(String cursor) {
    return fromCursor(cursor, OptionalInt.empty());
  }

  /** See {@link ListingReader#slice(String, int)}. */
  public CompletableFuture<Slice> slice(String cursor, int count) {
    return fromCursor(cursor, OptionalInt.of(count));
  }

  /** See {@link ListingReader#groups}. */
  public CompletableFuture<GroupPage> groups(long number) {
    if (number < 1) {
      return refuse("there is no page " + number + " of groups: pages count from 1");
    }
    return generations.readWithMeta(
        listing, (generation, meta) -> new GroupDirectory(generation, meta).page(number));
  }

  /** See {@link ListingReader#locate}. */
  public CompletableFuture<Optional<Location>> locate(String... key) {
    return locateAll(List.of(List.of(key))).thenApply(all -> all.found().stream().findFirst());
  }

  /** See {@link ListingReader#locateAll}. */
  public CompletableFuture<Locations> locateAll(Collection<List<String>> keys) {
    List<List<String>> distinct = keys.stream().map(List::copyOf).distinct().toList();
    return generations.readWithMeta(
        listing, (generation, meta) -> new KeyIndex(generation, meta).locate(distinct));
  }

  /** See {@link ListingReader#meta}. */
  public CompletableFuture<GenerationMeta> meta() {
    return generations.read(listing, Generation::meta);
  }

  private CompletableFuture<Slice> fromOffset(long offset, OptionalInt count) {
    if (offset < 0) {
      return refuse("there is no offset " + offset + ": offsets count from 0");
    }
    return generations.readWithMeta(
        listing, (generation, meta) -> new Slicer(generation, meta, group, count).from(offset));
  }

  private CompletableFuture<Slice> fromCursor(String text, OptionalInt count) {
    Cursor cursor;
    try {
      cursor = Cursor.parse(text);
      cursor.checkBelongsTo(listing, group);
    } catch (ReadException e) {
      return CompletableFuture.failedFuture(e);
    }
    return generations.readWithMeta(
        listing,
        (generation, meta) -> new Slicer(generation, meta, cursor.group(), count).from(cursor));
  }

  private static <T> CompletableFuture<T> refuse(String message) {
    return CompletableFuture.failedFuture(PrepageException.usage(message));
  }
}
