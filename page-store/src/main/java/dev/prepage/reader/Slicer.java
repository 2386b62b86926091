package dev.prepage.reader;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.prepage.model.Limits;
import dev.prepage.model.PrepageException;
import dev.prepage.model.page.GenerationMeta;
import dev.prepage.reader.Cursor.Direction;
import dev.prepage.reader.ReadException.Reason;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;

/** Cuts one slice from one generation, turning a cursor into an offset and offsets into cursors. */
final class Slicer {
  private static final int MOST_ENTRIES = 10_000;

  private final Generation generation;
  private final GenerationMeta meta;
  private final List<String> group;
  private final Sequence sequence;
  private final int count;

  Slicer(Generation generation, GenerationMeta meta, List<String> group, OptionalInt count) {
    this.generation = generation;
    this.meta = meta;
    this.group = group;
    this.sequence = new Sequence(generation, meta, group);
    this.count = count.orElse(meta.pageSize());
    if (this.count < 1 || this.count > largestCount()) {
      throw PrepageException.usage(
          "the count for %s must be from 1 to %s, not %s"
              .formatted(generation.describe(group), largestCount(), this.count));
    }
  }

  /** A slice is held in memory like a page, so it has a page's limit in bytes. */
  private long largestCount() {
    long entryBytes = 1 + meta.bytes() / Math.max(1, meta.totalEntries());
    long fitting =
        meta.bytes() <= Limits.PAGE_BYTES ? MOST_ENTRIES : Limits.PAGE_BYTES / entryBytes;
    return Math.max(meta.pageSize(), Math.min(MOST_ENTRIES, fitting));
  }

  CompletableFuture<Slice> from(long offset) {
    return sequence
        .total(Math.min(offset, meta.totalEntries()))
        .thenCompose(
            total -> {
              if (offset > 0 && offset >= total) {
                throw new ReadException(
                    Reason.PAST_THE_END,
                    "%s has no entry at offset %s: it has %s, counted from 0"
                        .formatted(generation.describe(group), offset, total));
              }
              return cut(Direction.FORWARD, offset, total);
            });
  }

  CompletableFuture<Slice> from(Cursor cursor) {
    if (meta.totalEntries() > 0) {
      cursor.checkOrderedLike(meta);
    }
    Direction direction = cursor.direction();
    if (cursor.generation().equals(generation.id())) {
      long offset = cursor.offset();
      return sequence
          .total(direction == Direction.FORWARD ? offset : Math.max(0, offset - 1))
          .thenCompose(total -> cut(direction, Math.min(offset, total), total));
    }
    return sequence
        .total(0)
        .thenCompose(
            total -> findAgain(cursor, total).thenCompose(offset -> cut(direction, offset, total)));
  }

  /** Where a cursor of another generation stands in this one. Its entry need not exist any more. */
  private CompletableFuture<Long> findAgain(Cursor cursor, long total) {
    byte[] key = cursor.orderKey();
    return sequence
        .countBefore(key, total)
        .thenCompose(
            first ->
                sequence.firstAfter(key, first, first + Math.min(cursor.passed(), total - first)));
  }

  private CompletableFuture<Slice> cut(Direction direction, long offset, long total) {
    long from = direction == Direction.FORWARD ? offset : Math.max(0, offset - count);
    long to = direction == Direction.FORWARD ? Math.min(total, offset + count) : offset;
    var entries = sequence.entries(from, to);
    var previous = from > 0 ? cursorAt(Direction.BACKWARD, from, total) : noCursor();
    var next = to < total ? cursorAt(Direction.FORWARD, to, total) : noCursor();
    return CompletableFuture.allOf(entries, previous, next)
        .thenApply(
            done ->
                new Slice(meta, group, from, total, entries.join(), previous.join(), next.join()));
  }

  private static CompletableFuture<Optional<String>> noCursor() {
    return completedFuture(Optional.empty());
  }

  /**
   * A cursor for the gap before an offset. It holds on to the entry that the caller has just seen,
   * so that whatever a later build puts beyond that entry is not skipped.
   */
  private CompletableFuture<Optional<String>> cursorAt(Direction direction, long gap, long total) {
    long anchor = direction == Direction.FORWARD ? Math.max(0, gap - 1) : Math.min(gap, total - 1);
    return sequence
        .orderKeyAt(anchor)
        .thenCompose(
            key ->
                firstCopyOf(key, anchor)
                    .thenApply(first -> Cursor.of(meta, group, direction, gap, key, gap - first)))
        .thenApply(cursor -> Optional.of(cursor.text()));
  }

  /** Only identical entries without keys share an order key. */
  private CompletableFuture<Long> firstCopyOf(byte[] key, long offset) {
    if (meta.keyParts() > 0 || offset == 0) {
      return completedFuture(offset);
    }
    return sequence
        .orderKeyAt(offset - 1)
        .thenCompose(
            before ->
                Arrays.equals(before, key)
                    ? sequence.countBefore(key, offset - 1)
                    : completedFuture(offset));
  }
}
