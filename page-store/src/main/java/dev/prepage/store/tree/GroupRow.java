package dev.prepage.store.tree;

import dev.prepage.model.order.OrderKeys;
import dev.prepage.model.page.GroupTotal;

/** A row of the group tree. Its key is the group, and its value the number of its entries. */
public final class GroupRow {
  private GroupRow() {}

  public static NewRow write(GroupTotal total, NewRow to) {
    to.key().clear();
    total.group().forEach(value -> OrderKeys.appendPart(to.key(), value));
    Packed.appendNumber(to.value().clear(), total.totalEntries());
    return to.complete(to.key().length());
  }

  public static GroupTotal read(Row row) {
    return new GroupTotal(
        OrderKeys.parts(row.bytes(), row.prefixStart(), row.prefixEnd() - row.prefixStart()),
        new Packed(row.bytes(), row.valueStart()).number());
  }
}
