package dev.prepage.reader;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.prepage.model.PrepageException;
import dev.prepage.model.page.GenerationMeta;
import dev.prepage.store.layout.Snapshot;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;

/**
 * The reads of {@link ListingReader}, without blocking. Immutable and thread-safe.
 *
 * <p>Every failure, a wrong argument included, arrives through the future. Futures complete on the
 * threads of Lettuce or the reader, so a callback must not block. A read stops fetching once its
 * future is cancelled or has timed out.
 */
public final class AsyncListingReader {
  private final CurrentGenerations generations;
  private final Scope scope;

  AsyncListingReader(CurrentGenerations generations, Scope scope) {
    this.generations = generations;
    this.scope = scope;
  }

  /** See {@link ListingReader#group(String...)}. */
  public AsyncListingReader group(String... values) {
    return group(List.of(values));
  }

  /** See {@link ListingReader#group(List)}. */
  public AsyncListingReader group(List<String> values) {
    return new AsyncListingReader(
        generations, new Scope(scope.listing(), List.copyOf(values), scope.reversed()));
  }

  /** See {@link ListingReader#reversed}. */
  public AsyncListingReader reversed() {
    return new AsyncListingReader(
        generations, new Scope(scope.listing(), scope.group(), !scope.reversed()));
  }

  /** See {@link ListingReader#page}. */
  public CompletableFuture<Page> page(long number) {
    if (number < 1) {
      return refuse("there is no page " + number + ": pages count from 1");
    }
    return generations.read(scope.listing(), read -> new Pager(read, scope).page(number));
  }

  /** See {@link ListingReader#pageAt}. */
  public CompletableFuture<Page> pageAt(String sortValue) {
    return read((read, snapshot) -> new Pager(read, scope).pageAt(snapshot, sortValue));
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

  /** See {@link ListingReader#sliceAt(String)}. */
  public CompletableFuture<Slice> sliceAt(String sortValue) {
    return fromValue(sortValue, OptionalInt.empty());
  }

  /** See {@link ListingReader#sliceAt(String, int)}. */
  public CompletableFuture<Slice> sliceAt(String sortValue, int count) {
    return fromValue(sortValue, OptionalInt.of(count));
  }

  /** See {@link ListingReader#groups(long)}. */
  public CompletableFuture<GroupPage> groups(long number) {
    return groups(number, "");
  }

  /** See {@link ListingReader#groups(long, String)}. */
  public CompletableFuture<GroupPage> groups(long number, String startsWith) {
    if (number < 1) {
      return refuse("there is no page " + number + " of groups: pages count from 1");
    }
    return read(
        (read, snapshot) -> new GroupDirectory(read, snapshot, scope).page(number, startsWith));
  }

  /** See {@link ListingReader#locate}. */
  public CompletableFuture<Optional<Location>> locate(String... key) {
    List<List<String>> keys = List.of(List.of(key));
    return read(
        (read, snapshot) ->
            new Locator(read, snapshot, scope.reversed())
                .locate(keys)
                .thenApply(all -> all.found().stream().findFirst()));
  }

  /** See {@link ListingReader#locateAll}. */
  public CompletableFuture<Locations> locateAll(Collection<List<String>> keys) {
    List<List<String>> distinct = keys.stream().map(List::copyOf).distinct().toList();
    return read((read, snapshot) -> new Locator(read, snapshot, scope.reversed()).locate(distinct));
  }

  /** See {@link ListingReader#meta}. */
  public CompletableFuture<GenerationMeta> meta() {
    return read((read, snapshot) -> completedFuture(snapshot.meta().forApplications()));
  }

  /** See {@link ListingReader#version}. */
  public CompletableFuture<String> version() {
    return read((read, snapshot) -> completedFuture(snapshot.version()));
  }

  Scope scope() {
    return scope;
  }

  private CompletableFuture<Slice> fromOffset(long offset, OptionalInt count) {
    if (offset < 0) {
      return refuse("there is no offset " + offset + ": offsets count from 0");
    }
    return read((read, snapshot) -> new Slicer(read, snapshot, scope, count).from(offset));
  }

  private CompletableFuture<Slice> fromValue(String sortValue, OptionalInt count) {
    return read((read, snapshot) -> new Slicer(read, snapshot, scope, count).at(sortValue));
  }

  private CompletableFuture<Slice> fromCursor(String text, OptionalInt count) {
    Cursor cursor;
    try {
      cursor = Cursor.parse(text);
      cursor.checkBelongsTo(scope);
    } catch (ReadException e) {
      return CompletableFuture.failedFuture(e);
    }
    return read((read, snapshot) -> new Slicer(read, snapshot, cursor.scope(), count).from(cursor));
  }

  private <T> CompletableFuture<T> read(BiFunction<Read, Snapshot, CompletableFuture<T>> answer) {
    return generations.read(
        scope.listing(),
        read -> read.generation().snapshot().thenCompose(snapshot -> answer.apply(read, snapshot)));
  }

  private static <T> CompletableFuture<T> refuse(String message) {
    return CompletableFuture.failedFuture(PrepageException.usage(message));
  }
}
