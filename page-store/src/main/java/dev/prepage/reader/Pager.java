package dev.prepage.reader;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.prepage.model.json.JsonSpan;
import dev.prepage.model.page.StoredMeta;
import dev.prepage.reader.ReadException.Reason;
import dev.prepage.store.layout.Rows;
import dev.prepage.store.layout.Snapshot;
import dev.prepage.store.layout.StoredPage;
import java.util.concurrent.CompletableFuture;

/** Gives a page as Redis stores it where there is one, and otherwise puts it together. */
final class Pager {
  private final Read read;
  private final Generation generation;
  private final Scope scope;

  Pager(Read read, Scope scope) {
    this.read = read;
    this.generation = read.generation();
    this.scope = scope;
  }

  CompletableFuture<Page> page(long number) {
    if (scope.reversed() || !generation.mayStorePages()) {
      return assembled(number);
    }
    return read.find(
            generation.keys().page(generation.id(), number, scope.group()), StoredPage.DECODER)
        .thenCompose(
            stored ->
                stored.isPresent()
                    ? completedFuture(
                        new Page(generation, generation.id(), scope, number, stored.get()))
                    : assembled(number));
  }

  /** The page with the first entry at or after a sort value, or else the last page. */
  CompletableFuture<Page> pageAt(Snapshot snapshot, String sortValue) {
    var sequence = new Sequence(read, snapshot, scope);
    int size = snapshot.meta().pageSize();
    return sequence
        .offsetAt(sortValue)
        .thenCombine(
            sequence.total(),
            (offset, total) -> Math.min(offset / size + 1, StoredMeta.pagesFor(total, size)))
        .thenCompose(number -> assembled(snapshot, sequence, number));
  }

  private CompletableFuture<Page> assembled(long number) {
    return generation
        .snapshot()
        .thenCompose(snapshot -> assembled(snapshot, new Sequence(read, snapshot, scope), number));
  }

  private CompletableFuture<Page> assembled(Snapshot snapshot, Sequence sequence, long number) {
    String version = snapshot.version();
    LocalCache cache = generation.parts().cache();
    if (cache == null) {
      return assemble(snapshot.meta(), sequence, number)
          .thenApply(page -> new Page(generation, version, scope, number, page));
    }
    String key =
        generation.keys().page(version, scope.reversed() ? -number : number, scope.group());
    if (cache.get(key) instanceof StoredPage page) {
      return completedFuture(new Page(generation, version, scope, number, page));
    }
    return assemble(snapshot.meta(), sequence, number)
        .thenApply(
            page -> {
              cache.put(key, page, page.document().length);
              return new Page(generation, version, scope, number, page);
            });
  }

  private CompletableFuture<StoredPage> assemble(StoredMeta meta, Sequence sequence, long number) {
    int size = meta.pageSize();
    long from = Math.min(number - 1, meta.totalEntries()) * size;
    CompletableFuture<Rows<JsonSpan>> fetched =
        scope.reversed()
            ? sequence.total().thenCompose(total -> Reversal.rows(sequence, 0, total - from, size))
            : sequence.rows(from, size);
    return fetched.thenApply(
        rows -> {
          long last = StoredMeta.pagesFor(rows.total(), size);
          if (number > last) {
            throw new ReadException(
                Reason.PAST_THE_END, scope + " has no page " + number + ": its last is " + last);
          }
          return StoredPage.assemble(meta, scope.group(), number, rows);
        });
  }
}
