package dev.prepage.plan.ranges;

import dev.prepage.model.listing.Listing;
import dev.prepage.model.order.OrderKeys;
import dev.prepage.model.page.StoredMeta;
import java.io.Serializable;
import java.util.List;

/**
 * The rows that one range holds of one group, before any limit.
 *
 * @param group its values, as in an order key
 * @param start how many rows of the group earlier ranges hold
 * @param total the rows of the group in all ranges
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared as a record.
record GroupShare(byte[] group, long start, long count, long total) implements Serializable {
  List<String> values() {
    return OrderKeys.parts(group, 0, group.length);
  }

  /** How many rows of the whole group the listing's limit keeps. */
  long kept(Listing listing) {
    return Math.min(total, listing.limit().orElse(Long.MAX_VALUE));
  }

  /** Of the whole group. */
  long pages(Listing listing) {
    return StoredMeta.pagesFor(kept(listing), listing.pageSize());
  }
}
