package dev.prepage.reader;

import dev.prepage.model.page.GenerationMeta;
import dev.prepage.store.redis.Redis;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/**
 * Blocking reads of one listing, or of one of its groups. Immutable and thread-safe.
 *
 * <p>Each call answers from one generation. It throws a {@link ReadException} when what was asked
 * for is not there, and a plain {@link dev.prepage.model.PrepageException} when an argument is
 * wrong or Redis fails.
 */
public final class ListingReader {
  private final Redis redis;
  private final AsyncListingReader async;

  ListingReader(Redis redis, AsyncListingReader async) {
    this.redis = redis;
    this.async = async;
  }

  /** The same reads, without blocking. */
  public AsyncListingReader async() {
    return async;
  }

  /** A reader for one group, given one value for each {@code --group-by} field. */
  public ListingReader group(String... values) {
    return group(List.of(values));
  }

  /** As {@link #group(String...)}. No values stand for a listing without groups. */
  public ListingReader group(List<String> values) {
    return new ListingReader(redis, async.group(values));
  }

  /**
   * The same listing or group from its other end: pages, offsets and positions count from there,
   * and so does the list of groups.
   */
  public ListingReader reversed() {
    return new ListingReader(redis, async.reversed());
  }

  /**
   * A page, counted from 1. A plain one is one {@code GET}, and nothing is parsed until it is
   * needed.
   */
  public Page page(long number) {
    return redis.await(async.page(number));
  }

  /**
   * The page with the first entry that stands at or after a time, number or text in the listing's
   * order; the last page if there is no such entry. A day, week, month or year stands for its first
   * entry in that order.
   */
  public Page pageAt(String sortValue) {
    return redis.await(async.pageAt(sortValue));
  }

  /** A page's worth of entries from an offset, counted from 0. */
  public Slice slice(long offset) {
    return redis.await(async.slice(offset));
  }

  /** Up to {@code count} entries from an offset, counted from 0. */
  public Slice slice(long offset, int count) {
    return redis.await(async.slice(offset, count));
  }

  /** A page's worth of entries from a cursor; see {@link #slice(String, int)}. */
  public Slice slice(String cursor) {
    return redis.await(async.slice(cursor));
  }

  /**
   * Up to {@code count} entries after a {@link Slice#next} cursor, or before a {@link
   * Slice#previous} one, in the current generation. A cursor knows its group, and whether it reads
   * in reverse.
   */
  public Slice slice(String cursor, int count) {
    return redis.await(async.slice(cursor, count));
  }

  /** A page's worth of entries from a sort value; see {@link #sliceAt(String, int)}. */
  public Slice sliceAt(String sortValue) {
    return redis.await(async.sliceAt(sortValue));
  }

  /** Up to {@code count} entries from the one that {@link #pageAt} looks for, if there is one. */
  public Slice sliceAt(String sortValue, int count) {
    return redis.await(async.sliceAt(sortValue, count));
  }

  /**
   * Every entry, in order, of the generation that is current now. Pages are fetched as the stream
   * is consumed, and it fails with {@link ReadException.Reason#GENERATION_RETIRED} if it outlives
   * that generation.
   */
  public Stream<Entry> stream() {
    var entries = new EntryIterator(redis, page(1));
    return StreamSupport.stream(
        Spliterators.spliteratorUnknownSize(entries, Spliterator.ORDERED | Spliterator.NONNULL),
        false);
  }

  /**
   * A page of the list of groups, counted from 1. Groups are ordered by their values' bytes. After
   * {@link #group} with the first values of a group, only those that have them are listed.
   */
  public GroupPage groups(long number) {
    return redis.await(async.groups(number));
  }

  /** As {@link #groups(long)}, of the groups whose next value starts with exactly this text. */
  public GroupPage groups(long number, String startsWith) {
    return redis.await(async.groups(number, startsWith));
  }

  /**
   * Finds an entry, in all groups, by the parts of its key. The listing needs {@code --index}.
   *
   * @return empty if no entry has the key
   */
  public Optional<Location> locate(String... key) {
    return redis.await(async.locate(key));
  }

  /** Finds many entries in one generation, with two round trips for every 500 keys. */
  public Locations locateAll(Collection<List<String>> keys) {
    return redis.await(async.locateAll(keys));
  }

  /** The current generation's totals, build time and options. */
  public GenerationMeta meta() {
    return redis.await(async.meta());
  }

  /**
   * Names the listing's present state: its generation and, if it is live, its last change. Equal
   * reads of one version give equal answers, so it makes a good {@code ETag}.
   */
  public String version() {
    return redis.await(async.version());
  }
}
