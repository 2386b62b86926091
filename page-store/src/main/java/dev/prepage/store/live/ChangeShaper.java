package dev.prepage.store.live;

import dev.prepage.model.Bytes;
import dev.prepage.model.Limits;
import dev.prepage.model.entry.BadEntryException;
import dev.prepage.model.entry.EntryFacts;
import dev.prepage.model.entry.EntryRules;
import dev.prepage.model.entry.PutShaper;
import dev.prepage.model.entry.ShapedEntry;
import dev.prepage.model.listing.EntryOptions;
import dev.prepage.model.order.OrderKeys;
import java.util.List;

/** Puts changes through a generation's rules. For one thread. */
final class ChangeShaper {
  private static final byte[] NONE = {};

  private final PutShaper puts;
  private final int keyParts;
  private final boolean keyedByStore;

  /** Stands for the {@code --latest-by} option, since values of different fields do not compare. */
  private final int recencyTag;

  ChangeShaper(EntryRules settled) {
    puts = new PutShaper(settled);
    keyParts = settled.keyParts();
    keyedByStore = settled.keyFields().isEmpty();
    recencyTag = String.valueOf(EntryOptions.of(settled.listing()).latestBy()).hashCode();
  }

  ShapedChange shape(Change change, long time, long turn) throws BadEntryException {
    byte[] json = change.entry();
    if (json == null) {
      return ShapedChange.hiding(
          new LogRow(keyOf(change.key()), 0, time, turn, true, 0, 0, NONE, NONE));
    }
    ShapedEntry entry = puts.shape(change.key(), json, Micros.toInstant(time));
    byte[] latest = EntryFacts.recency(entry.facts().toArray());
    byte[] recency =
        latest.length == 0 ? NONE : new Bytes(32).appendInt(recencyTag).append(latest).toArray();
    return ShapedChange.of(
        new LogRow(entry.key().toArray(), 0, time, turn, false, 0, 0, recency, json), entry);
  }

  ShapedChange shape(LogRow logged) throws BadEntryException {
    return logged.removal()
        ? ShapedChange.hiding(logged)
        : ShapedChange.of(
            logged, puts.shape(logged.keyParts(), logged.entry(), Micros.toInstant(logged.time())));
  }

  int keyParts() {
    return keyParts;
  }

  boolean keyedByStore() {
    return keyedByStore;
  }

  private byte[] keyOf(List<String> parts) throws BadEntryException {
    if (parts.size() != keyParts) {
      throw new BadEntryException(
          "the listing's keys have %s, and this one has %s"
              .formatted(keyParts == 1 ? "one part" : keyParts + " parts", parts.size()));
    }
    byte[] key = OrderKeys.ofParts(parts);
    if (key.length - keyParts > Limits.KEY_BYTES) {
      throw new BadEntryException(
          "the key is longer than the limit of " + Limits.KEY_BYTES + " bytes");
    }
    return key;
  }
}
