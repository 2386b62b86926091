package dev.prepage.store.layout;

import java.util.concurrent.CompletableFuture;

/**
 * Rows in the order of their keys, which compare as unsigned bytes. Every read follows from these
 * two operations. An instance serves one read, and may be called from several threads.
 */
public interface Ranked<T> {
  /** How many rows have a smaller key. No row need have this one: it may be any bytes. */
  CompletableFuture<Long> rank(byte[] key);

  /** Up to {@code count} rows from a rank on: fewer at the end, and none beyond it. */
  CompletableFuture<Rows<T>> rows(long from, int count);

  default CompletableFuture<Long> total() {
    return rows(0, 0).thenApply(Rows::total);
  }
}
