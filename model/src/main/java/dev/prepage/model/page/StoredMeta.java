package dev.prepage.model.page;

import static java.util.Objects.requireNonNull;

import dev.prepage.model.order.Ordering;
import dev.prepage.model.order.SortField;
import java.io.Serializable;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One generation, as its {@code meta} key describes it. Every key that the generation has can be
 * found from it.
 *
 * @param builtAt when the build began to read
 * @param totalPages the pages of all groups together; a grouped listing has none outside its groups
 * @param totalEntries the entries on those pages; one in several groups counts in each
 * @param entriesRead the entries in the bucket
 * @param bytes about how large the documents are, before any compression
 * @param keyParts how many parts an entry's key has; 0 if it has none
 * @param key the fields that make up the key; {@code @key} for the store's; empty if there is none,
 *     or the generation does not say
 * @param groupBy the group fields; empty if the listing is not grouped
 * @param indexBuckets how many keys a plain index has; 0 without one
 * @param digest equal for two generations that have the same options and entries
 * @param live whether readers must lay the listing's changes over it
 * @param trees null if the generation has plain pages
 */
public record StoredMeta(
    String listing,
    String generation,
    Instant builtAt,
    int pageSize,
    long totalPages,
    long totalEntries,
    long entriesRead,
    long bytes,
    Ordering ordering,
    int keyParts,
    List<String> key,
    List<String> groupBy,
    long totalGroups,
    long indexBuckets,
    String digest,
    boolean live,
    @Nullable CompactTrees trees)
    implements Serializable {

  /** The newest format that this release reads. */
  public static final int NEWEST_FORMAT = 4;

  /** The directory lists groups in the order of their values, this many to a key. */
  public static final int GROUPS_PER_DIRECTORY_PAGE = 100;

  /** How many pages hold this many entries. No entries take one empty page. */
  public static long pagesFor(long entries, int pageSize) {
    return Math.max(1, (entries + pageSize - 1) / pageSize);
  }

  /** The lowest format that suits the generation, so that as many releases as can read it do. */
  public int format() {
    if (live) {
      return 4;
    }
    return compact() ? 3 : ordering.needsFormat2() ? 2 : 1;
  }

  public boolean compact() {
    return trees != null;
  }

  /** Whether entries can be found by their keys. */
  public boolean indexed() {
    return indexBuckets > 0 || (trees != null && !trees.indexRoot().isEmpty());
  }

  /** The same generation in the compact layout. */
  public StoredMeta withTrees(CompactTrees compactTrees) {
    return compacted(totalPages, totalEntries, totalGroups, compactTrees);
  }

  /** A live generation with the totals that its changes give it. */
  public StoredMeta withTotals(long pages, long entries, long groups) {
    return compacted(pages, entries, groups, requireNonNull(trees));
  }

  private StoredMeta compacted(long pages, long entries, long groups, CompactTrees compactTrees) {
    return new StoredMeta(
        listing,
        generation,
        builtAt,
        pageSize,
        pages,
        entries,
        entriesRead,
        bytes,
        ordering,
        keyParts,
        key,
        groupBy,
        groups,
        0,
        digest,
        live,
        compactTrees);
  }

  public GenerationMeta forApplications() {
    SortField first = ordering.fields().get(0);
    return new GenerationMeta(
        format(),
        listing,
        generation,
        builtAt,
        pageSize,
        totalPages,
        totalEntries,
        entriesRead,
        bytes,
        first.name(),
        first.assumedKind(),
        first.order(),
        ordering.fields(),
        ordering.zone().getId(),
        keyParts,
        key,
        groupBy,
        totalGroups,
        indexed(),
        indexBuckets,
        compact(),
        live,
        digest);
  }

  public boolean grouped() {
    return !groupBy.isEmpty();
  }

  public long directoryPages() {
    return grouped() ? pagesFor(totalGroups, GROUPS_PER_DIRECTORY_PAGE) : 0;
  }
}
