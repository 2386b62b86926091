package dev.prepage.serve;

import dev.prepage.model.Names;
import dev.prepage.model.PrepageException;
import dev.prepage.model.page.GenerationMeta;
import dev.prepage.reader.AsyncListingReader;
import dev.prepage.reader.Locations;
import dev.prepage.reader.Page;
import dev.prepage.reader.PageReader;
import dev.prepage.reader.ReadException;
import dev.prepage.reader.Slice;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Answers for a listing's contents, through the reader. */
final class ListingRoutes {
  private static final int MOST_ENTRIES = 1_000;
  private static final int MOST_KEYS = 100;

  private final PageReader reader;
  private final LargeReads largeReads;
  private final Duration timeout;

  ListingRoutes(PageReader reader, LargeReads largeReads, Duration timeout) {
    this.reader = reader;
    this.largeReads = largeReads;
    this.timeout = timeout;
  }

  CompletableFuture<Reply> page(String name, long number, Query query) {
    query.allowOnly("group", "reverse");
    AsyncListingReader listing = listing(name, query);
    return inTurn(
        listing,
        Optional.empty(),
        () ->
            inTime(listing.page(number)).thenApply(page -> reply(page.version(), page, "", query)));
  }

  CompletableFuture<Reply> pageAt(String name, Query query) {
    query.allowOnly("at", "group", "reverse");
    AsyncListingReader listing = listing(name, query);
    Optional<String> at = query.text("at");
    // A jump's tag says where it landed, since "now" moves on while the listing stays the same.
    return inTurn(
        listing,
        Optional.empty(),
        () ->
            inTime(at.map(listing::pageAt).orElseGet(() -> listing.page(1)))
                .thenApply(
                    page -> reply(page.version() + "-" + page.number(), page, "pages/", query)));
  }

  CompletableFuture<Reply> entries(String name, Query query) {
    query.allowOnly("offset", "cursor", "at", "count", "group", "reverse");
    AsyncListingReader listing = listing(name, query);
    Optional<Integer> count = query.number("count").map(ListingRoutes::checkCount);
    return inTurn(
        listing,
        count,
        () -> inTime(slice(listing, query, count)).thenApply(slice -> reply(slice, query)));
  }

  /** The folder leads from the request's path to the pages of groups. */
  CompletableFuture<Reply> groups(String name, String folder, long number, Query query) {
    query.allowOnly("group", "startsWith", "reverse");
    String search = query.repeat("group", "startsWith", "reverse");
    return inTime(listing(name, query).groups(number, query.text("startsWith").orElse("")))
        .thenApply(
            page ->
                reply(page.version(), page.bytes())
                    .with(Links.ofPages(folder, number, page.totalPages(), search)));
  }

  CompletableFuture<Reply> locate(String name, Query query) {
    query.allowOnly("key", "reverse");
    AsyncListingReader listing = listing(name, query);
    return inTime(listing.meta())
        .thenApply(meta -> Names.keysOf(query.all("key"), meta.keyParts()))
        .thenCompose(
            keys -> {
              if (keys.isEmpty() || keys.size() > MOST_KEYS) {
                throw PrepageException.usage(
                    "give 1 to " + MOST_KEYS + " keys, with one key= for each part of each");
              }
              return inTime(listing.locateAll(keys)).thenApply(found -> reply(found, keys.size()));
            });
  }

  /** The count is that of the entries to be read; by default a page's worth. */
  private CompletableFuture<Reply> inTurn(
      AsyncListingReader listing,
      Optional<Integer> count,
      Supplier<CompletableFuture<Reply>> read) {
    return inTime(listing.meta())
        .thenApply(meta -> expectedBytes(meta, count.orElse(meta.pageSize())))
        // Plain pages can outlive their meta, and the read itself says what is missing.
        .exceptionallyCompose(
            failure ->
                Problem.causeOf(failure) instanceof ReadException
                    ? CompletableFuture.completedFuture(0L)
                    : CompletableFuture.failedFuture(failure))
        .thenCompose(bytes -> largeReads.inTurn(bytes, read));
  }

  private static long expectedBytes(GenerationMeta meta, int entries) {
    return Math.min(meta.bytes(), meta.bytes() / Math.max(1, meta.totalEntries()) * entries);
  }

  /** Takes the very future that the reader gave, whose end also ends its fetching. */
  private <T> CompletableFuture<T> inTime(CompletableFuture<T> read) {
    return read.orTimeout(timeout.toMillis(), TimeUnit.MILLISECONDS);
  }

  private static CompletableFuture<Slice> slice(
      AsyncListingReader listing, Query query, Optional<Integer> count) {
    Optional<String> cursor = query.text("cursor");
    Optional<Long> offset = query.number("offset");
    Optional<String> at = query.text("at");
    if (Stream.of(cursor, offset, at).filter(Optional::isPresent).count() > 1) {
      throw PrepageException.usage("give only one of offset=, cursor= and at=");
    }
    if (cursor.isPresent()) {
      return count.isEmpty()
          ? listing.slice(cursor.get())
          : listing.slice(cursor.get(), count.get());
    }
    if (at.isPresent()) {
      return count.isEmpty() ? listing.sliceAt(at.get()) : listing.sliceAt(at.get(), count.get());
    }
    long from = offset.orElse(0L);
    return count.isEmpty() ? listing.slice(from) : listing.slice(from, count.get());
  }

  private static int checkCount(long count) {
    if (count < 1 || count > MOST_ENTRIES) {
      throw PrepageException.usage("count must be from 1 to " + MOST_ENTRIES + ", not " + count);
    }
    return (int) count;
  }

  private AsyncListingReader listing(String name, Query query) {
    AsyncListingReader listing = reader.listing(name).async().group(query.all("group"));
    return query.flag("reverse") ? listing.reversed() : listing;
  }

  private static Reply reply(String version, Page page, String folder, Query query) {
    return Reply.ofVersion(version, page.buffer())
        .with(
            Links.ofPages(
                folder, page.number(), page.totalPages(), query.repeat("group", "reverse")));
  }

  private static Reply reply(Slice slice, Query query) {
    String landing = query.text("at").isPresent() ? "-" + slice.offset() : "";
    return reply(slice.version() + landing, slice.bytes())
        .with(Links.ofCursors(query.repeat("count"), slice.previous(), slice.next()));
  }

  private static Reply reply(Locations locations, int keys) {
    if (keys > 1) {
      return reply(locations.version(), locations.bytes());
    }
    locations.checkAllFound();
    return reply(locations.version(), locations.found().get(0).bytes());
  }

  private static Reply reply(String version, byte[] json) {
    return Reply.ofVersion(version, ByteBuffer.wrap(json));
  }
}
