package dev.prepage.model.page;

import dev.prepage.model.order.Order;
import dev.prepage.model.order.SortField;
import dev.prepage.model.order.SortKind;
import java.io.Serializable;
import java.time.Instant;
import java.util.List;

/**
 * What an application can learn of a generation: its totals, its build time and its options.
 *
 * @param format the number of its stored format
 * @param builtAt when the build began to read
 * @param totalPages the pages of all groups together
 * @param totalEntries the entries on those pages; one in several groups counts in each
 * @param entriesRead the entries in the bucket
 * @param bytes about how large the documents are, before any compression
 * @param sort the first sort field, which {@code sortAs} and {@code order} describe
 * @param sortFields all of them
 * @param zone in which a time without an offset was read
 * @param keyParts how many parts an entry's key has; 0 if it has none
 * @param key the fields that make up the key; {@code @key} if it is the store's
 * @param groupBy the group fields; empty if the listing is not grouped
 * @param indexed whether entries can be found by their keys
 * @param indexBuckets how many keys the index of plain pages has; 0 without one
 * @param digest equal for two generations that were built with the same options and entries
 */
public record GenerationMeta(
    int format,
    String listing,
    String generation,
    Instant builtAt,
    int pageSize,
    long totalPages,
    long totalEntries,
    long entriesRead,
    long bytes,
    String sort,
    SortKind sortAs,
    Order order,
    List<SortField> sortFields,
    String zone,
    int keyParts,
    List<String> key,
    List<String> groupBy,
    long totalGroups,
    boolean indexed,
    long indexBuckets,
    boolean compact,
    boolean live,
    String digest)
    implements Serializable {

  public boolean grouped() {
    return !groupBy.isEmpty();
  }
}
