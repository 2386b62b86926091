package dev.prepage.reader;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.prepage.model.Limits;
import dev.prepage.model.PrepageException;
import dev.prepage.model.json.JsonSpan;
import dev.prepage.model.page.StoredMeta;
import dev.prepage.reader.Cursor.Direction;
import dev.prepage.reader.ReadException.Reason;
import dev.prepage.store.layout.Rows;
import dev.prepage.store.layout.Snapshot;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;

/**
 * Cuts one slice from one snapshot, turning a cursor into an offset and offsets into cursors. All
 * offsets and directions are in the listing's own order, and only the result is reversed.
 */
final class Slicer {
  private static final int MOST_ENTRIES = 10_000;

  private final Snapshot snapshot;
  private final StoredMeta meta;
  private final Scope scope;
  private final Binder binder;
  private final Sequence sequence;
  private final int count;

  Slicer(Read read, Snapshot snapshot, Scope scope, OptionalInt count) {
    this.snapshot = snapshot;
    this.meta = snapshot.meta();
    this.scope = scope;
    this.binder = read.generation().parts().binder();
    this.sequence = new Sequence(read, snapshot, scope);
    this.count = count.orElse(meta.pageSize());
    int largest = largestCount(meta.bytes(), meta.totalEntries(), meta.pageSize());
    if (this.count < 1 || this.count > largest) {
      throw PrepageException.usage(
          "the count for %s must be from 1 to %s, not %s".formatted(scope, largest, this.count));
    }
  }

  /** A slice is held in memory like a page, so it has a page's limit in bytes. */
  static int largestCount(long bytes, long entries, int pageSize) {
    long entryBytes = 1 + bytes / Math.max(1, entries);
    long fitting = bytes <= Limits.PAGE_BYTES ? MOST_ENTRIES : Limits.PAGE_BYTES / entryBytes;
    return (int) Math.max(pageSize, Math.min(MOST_ENTRIES, fitting));
  }

  CompletableFuture<Slice> from(long offset) {
    if (scope.reversed()) {
      return sequence
          .total()
          .thenCompose(total -> cut(Direction.BACKWARD, total - checkOffset(offset, total)));
    }
    return sequence
        .rows(offset, count)
        .thenCompose(rows -> slice(checkOffset(offset, rows.total()), rows));
  }

  CompletableFuture<Slice> at(String sortValue) {
    return sequence
        .offsetAt(sortValue)
        .thenCompose(
            offset ->
                scope.reversed()
                    ? sequence.total().thenCompose(total -> cut(Direction.BACKWARD, total - offset))
                    : cut(Direction.FORWARD, offset));
  }

  CompletableFuture<Slice> from(Cursor cursor) {
    if (meta.totalEntries() > 0) {
      cursor.checkOrderedLike(meta);
    }
    return cursor.version().equals(snapshot.version())
        ? cut(cursor.direction(), cursor.offset())
        : findAgain(cursor).thenCompose(gap -> cut(cursor.direction(), gap));
  }

  private long checkOffset(long offset, long total) {
    if (offset > 0 && offset >= total) {
      throw new ReadException(
          Reason.PAST_THE_END,
          "%s has no entry at offset %s: it has %s, counted from 0"
              .formatted(scope, offset, total));
    }
    return offset;
  }

  /** Where a cursor of another version stands in this one. Its entry need not exist any more. */
  private CompletableFuture<Long> findAgain(Cursor cursor) {
    byte[] key = cursor.orderKey();
    if (cursor.passed() == 0) {
      return sequence.rank(key);
    }
    CompletableFuture<Long> afterAll = sequence.rank(Arrays.copyOf(key, key.length + 1));
    return meta.keyParts() > 0
        ? afterAll
        : afterAll.thenCombine(
            sequence.rank(key), (end, first) -> first + Math.min(cursor.passed(), end - first));
  }

  private CompletableFuture<Slice> cut(Direction direction, long gap) {
    long from = direction == Direction.FORWARD ? gap : Math.max(0, gap - count);
    return sequence
        .rows(from, direction == Direction.FORWARD ? count : (int) (gap - from))
        .thenCompose(rows -> slice(Math.min(from, rows.total()), rows));
  }

  private CompletableFuture<Slice> slice(long from, Rows<JsonSpan> rows) {
    long total = rows.total();
    long to = from + rows.list().size();
    var before = from > 0 ? gap(Direction.BACKWARD, from, from, rows) : noGap();
    var after = to < total ? gap(Direction.FORWARD, to, from, rows) : noGap();
    return before.thenCombine(
        after,
        (start, end) ->
            scope.reversed()
                ? new Slice(
                    snapshot,
                    scope,
                    total - to,
                    total,
                    entries(Reversal.of(rows.list())),
                    end,
                    start)
                : new Slice(snapshot, scope, from, total, entries(rows.list()), start, end));
  }

  private List<Entry> entries(List<JsonSpan> items) {
    return Entry.listOf(items, binder);
  }

  private static CompletableFuture<Optional<Gap>> noGap() {
    return completedFuture(Optional.empty());
  }

  /**
   * The gap before an offset. It holds on to the entry that the caller has just seen, so that
   * whatever a later build puts beyond that entry is not skipped.
   */
  private CompletableFuture<Optional<Gap>> gap(
      Direction direction, long offset, long from, Rows<JsonSpan> rows) {
    long anchor =
        direction == Direction.FORWARD
            ? Math.max(0, offset - 1)
            : Math.min(offset, rows.total() - 1);
    return itemAt(anchor, from, rows)
        .thenCompose(
            item ->
                firstCopyOf(item, anchor, from, rows)
                    .thenApply(
                        first -> Optional.of(new Gap(direction, offset, item, offset - first))));
  }

  /** Only identical entries without keys share an order key. */
  private CompletableFuture<Long> firstCopyOf(
      JsonSpan item, long offset, long from, Rows<JsonSpan> rows) {
    if (meta.keyParts() > 0 || offset == 0) {
      return completedFuture(offset);
    }
    byte[] key = orderKey(item);
    return itemAt(offset - 1, from, rows)
        .thenCompose(
            before ->
                Arrays.equals(orderKey(before), key)
                    ? sequence.rank(key)
                    : completedFuture(offset));
  }

  private CompletableFuture<JsonSpan> itemAt(long offset, long from, Rows<JsonSpan> fetched) {
    return offset >= from && offset - from < fetched.list().size()
        ? completedFuture(fetched.list().get((int) (offset - from)))
        : sequence.rows(offset, 1).thenApply(rows -> rows.list().get(0));
  }

  private byte[] orderKey(JsonSpan item) {
    return meta.ordering().keyOf(item.bytes(), item.start(), item.length());
  }
}
