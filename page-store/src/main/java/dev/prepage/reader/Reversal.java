package dev.prepage.reader;

import dev.prepage.store.layout.Ranked;
import dev.prepage.store.layout.Rows;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Reads rows from their other end. */
final class Reversal {
  private Reversal() {}

  /** Up to {@code count} of the rows from {@code low} to before {@code high}, the last first. */
  static <T> CompletableFuture<Rows<T>> rows(Ranked<T> ranked, long low, long high, int count) {
    long to = Math.max(low, high);
    long from = Math.max(low, to - count);
    return ranked
        .rows(from, (int) (to - from))
        .thenApply(rows -> new Rows<>(of(rows.list()), rows.total()));
  }

  static <T> List<T> of(List<T> list) {
    var reversed = new ArrayList<>(list);
    Collections.reverse(reversed);
    return reversed;
  }
}
