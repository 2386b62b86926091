package dev.prepage.reader;

import static dev.prepage.model.page.StoredMeta.GROUPS_PER_DIRECTORY_PAGE;

import dev.prepage.model.order.OrderKeys;
import dev.prepage.model.order.OrderRange;
import dev.prepage.model.page.GroupTotal;
import dev.prepage.model.page.StoredMeta;
import dev.prepage.reader.ReadException.Reason;
import dev.prepage.store.layout.Ranked;
import dev.prepage.store.layout.Rows;
import dev.prepage.store.layout.Snapshot;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Lists the groups whose first values are the scope's. They stand together in the directory. */
final class GroupDirectory {
  private final Snapshot snapshot;
  private final StoredMeta meta;
  private final Scope scope;
  private final Ranked<GroupTotal> groups;

  GroupDirectory(Read read, Snapshot snapshot, Scope scope) {
    this.snapshot = snapshot;
    this.meta = snapshot.meta();
    this.scope = scope;
    if (!meta.grouped() || scope.group().size() > meta.groupBy().size()) {
      throw Sequence.wrongGroup(meta, "give no more group values than these fields");
    }
    this.groups = snapshot.groups(read);
  }

  /** The next value after the scope's must start with a text, unless that is empty. */
  CompletableFuture<GroupPage> page(long number, String startsWith) {
    byte[] prefix = prefix(startsWith);
    if (prefix.length == 0) {
      return page(number, 0, meta.totalGroups());
    }
    CompletableFuture<Long> after = groups.rank(OrderRange.startingWith(prefix).after());
    return groups
        .rank(prefix)
        .thenCompose(first -> after.thenCompose(end -> page(number, first, end)));
  }

  private byte[] prefix(String startsWith) {
    if (startsWith.isEmpty()) {
      return OrderKeys.ofParts(scope.group());
    }
    if (scope.group().size() == meta.groupBy().size()) {
      throw Sequence.wrongGroup(
          meta, "to search by a beginning, leave out the value of that field");
    }
    var values = new ArrayList<>(scope.group());
    values.add(startsWith);
    byte[] whole = OrderKeys.ofParts(values);
    // Less the byte that ends the last value.
    return Arrays.copyOf(whole, whole.length - 1);
  }

  private CompletableFuture<GroupPage> page(long number, long first, long end) {
    long last = StoredMeta.pagesFor(end - first, GROUPS_PER_DIRECTORY_PAGE);
    if (number > last) {
      throw new ReadException(
          Reason.PAST_THE_END,
          "%s has no page %s of groups: its last is %s"
              .formatted(Wording.listing(scope.listing()), number, last));
    }
    long skipped = (number - 1) * GROUPS_PER_DIRECTORY_PAGE;
    int count = (int) Math.min(GROUPS_PER_DIRECTORY_PAGE, end - first - skipped);
    CompletableFuture<Rows<GroupTotal>> fetched =
        scope.reversed()
            ? Reversal.rows(groups, first, end - skipped, count)
            : groups.rows(first + skipped, count);
    return fetched.thenApply(
        rows -> new GroupPage(snapshot, number, end - first, withPages(rows.list())));
  }

  private List<Group> withPages(List<GroupTotal> totals) {
    return totals.stream()
        .map(
            total ->
                new Group(
                    total.group(),
                    total.totalEntries(),
                    StoredMeta.pagesFor(total.totalEntries(), meta.pageSize())))
        .toList();
  }
}
