package dev.prepage.reader;

import dev.prepage.model.PrepageException;
import dev.prepage.model.json.JsonSpan;
import dev.prepage.model.order.OrderRange;
import dev.prepage.model.page.StoredMeta;
import dev.prepage.reader.ReadException.Reason;
import dev.prepage.store.layout.Ranked;
import dev.prepage.store.layout.Rows;
import dev.prepage.store.layout.Snapshot;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** The entries that one read is about, in the listing's own order. An unknown group is an error. */
final class Sequence implements Ranked<JsonSpan> {
  private final StoredMeta meta;
  private final Scope scope;
  private final Ranked<JsonSpan> entries;

  Sequence(Read read, Snapshot snapshot, Scope scope) {
    this.meta = snapshot.meta();
    this.scope = scope;
    if (scope.group().size() != meta.groupBy().size()) {
      throw wrongGroup(meta, "give one group value for each of these fields");
    }
    this.entries = snapshot.entries(read, scope.group());
  }

  static PrepageException wrongGroup(StoredMeta meta, String advice) {
    return PrepageException.usage(
        Wording.group(meta.listing(), List.of())
            + (meta.grouped()
                ? " is grouped by " + String.join(", ", meta.groupBy()) + ": " + advice
                : " was built without --group-by, so it has no groups"));
  }

  @Override
  public CompletableFuture<Long> rank(byte[] orderKey) {
    return entries.rank(orderKey);
  }

  @Override
  public CompletableFuture<Rows<JsonSpan>> rows(long from, int count) {
    // No layout need guard against an offset so large that adding to it overflows.
    return entries
        .rows(Math.min(from, meta.totalEntries()), count)
        .thenApply(
            rows -> {
              checkGroupExists(rows.total());
              return rows;
            });
  }

  @Override
  public CompletableFuture<Long> total() {
    return entries.total().thenApply(this::checkGroupExists);
  }

  /** How many entries the scope reads before it comes to a sort value. */
  CompletableFuture<Long> offsetAt(String sortValue) {
    OrderRange range = OrderRange.at(meta.ordering(), sortValue);
    return total()
        .thenCombine(
            rank(scope.reversed() ? range.after() : range.first()),
            (total, rank) -> scope.reversed() ? total - rank : rank);
  }

  private long checkGroupExists(long total) {
    if (total == 0 && meta.grouped()) {
      throw new ReadException(Reason.NO_SUCH_GROUP, "there is no " + scope);
    }
    return total;
  }
}
