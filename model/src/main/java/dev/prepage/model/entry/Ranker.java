package dev.prepage.model.entry;

import dev.prepage.model.Bytes;
import dev.prepage.model.order.OrderKeyWriter;
import dev.prepage.model.order.OrderKeys;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Ranks the entries that share a key: by {@code --latest-by}, last-modified, then store key. */
final class Ranker {
  private final ScannedEntry entry;
  private final @Nullable SortValue latestBy;
  private final Bytes rank;
  private final OrderKeyWriter writer;
  private final boolean byModified;
  private final boolean byStoreKey;

  Ranker(FieldReaders fields, Bytes rank) {
    EntryRules rules = fields.rules();
    entry = fields.entry();
    SortRule rule = rules.latestBy();
    latestBy =
        rule == null ? null : new SortValue(rule, fields, fields.observations().latestValues());
    this.rank = rank;
    writer = new OrderKeyWriter(rank);
    byModified = rules.keyParts() > 0 && rules.traits().modified();
    byStoreKey = rules.replacesStoreKey();
  }

  /** Returns how many of the rank's first bytes are the {@code --latest-by} value. */
  int rank() throws BadEntryException {
    rank.clear();
    if (latestBy != null) {
      if (latestBy.read()) {
        latestBy.writeTo(writer);
      } else {
        rank.appendByte(OrderKeys.FIRST);
      }
    }
    int latestByBytes = rank.length();
    if (byModified) {
      Instant modified = entry.modified();
      if (modified != null) {
        OrderKeys.appendTime(rank, modified.getEpochSecond(), modified.getNano());
      } else {
        rank.appendByte(OrderKeys.FIRST);
      }
    }
    if (byStoreKey) {
      List<String> parts = entry.storeKey();
      int start = rank.length();
      for (int i = 0; i < parts.size(); i++) {
        OrderKeys.appendPart(rank, parts.get(i));
      }
      EntryKey.checkLength(rank.length() - start - parts.size(), "key in its store");
    }
    return latestByBytes;
  }
}
