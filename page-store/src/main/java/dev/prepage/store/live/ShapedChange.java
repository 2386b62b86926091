package dev.prepage.store.live;

import dev.prepage.model.entry.ShapedEntry;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A change after one generation's rules.
 *
 * @param facts empty for a removal, and for a put that the rules can no longer read
 * @param groups encoded and ascending; none unless the entry is listed
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record ShapedChange(LogRow row, byte[] facts, byte[] order, List<byte[]> groups, byte[] item) {
  private static final byte[] NONE = {};

  static ShapedChange hiding(LogRow row) {
    return new ShapedChange(row, NONE, NONE, List.of(), NONE);
  }

  static ShapedChange of(LogRow row, ShapedEntry entry) {
    byte[] facts = entry.facts().toArray();
    if (entry.standing() != ShapedEntry.Standing.LISTED) {
      return new ShapedChange(row, facts, NONE, List.of(), NONE);
    }
    var groups = new ArrayList<byte[]>(entry.groupCount());
    for (int i = 0; i < entry.groupCount(); i++) {
      groups.add(entry.group(i).toArray());
    }
    groups.sort(Arrays::compareUnsigned);
    return new ShapedChange(row, facts, entry.order().toArray(), groups, entry.item().toArray());
  }
}
