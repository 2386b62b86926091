package dev.prepage.model.entry;

import dev.prepage.model.StoredEntry;
import java.util.List;

/**
 * Shapes entries for the listings of one build, which share a single scan of each entry's JSON. An
 * instance serves one thread, and on the common paths allocates nothing per entry.
 *
 * <p>Call {@code scan}, then {@link #shape} once for each listing. The entry's bytes must stay as
 * they are in between.
 */
public final class EntryShaper {
  private final ScannedEntry entry = new ScannedEntry();
  private final ListingShaper[] listings;

  public EntryShaper(List<EntryRules> listings) {
    this.listings = new ListingShaper[listings.size()];
    for (int i = 0; i < listings.size(); i++) {
      this.listings[i] = new ListingShaper(listings.get(i), entry);
    }
  }

  /** Scans an entry that is only a value. A failure rejects it from every listing. */
  public void scan(byte[] bytes, int offset, int length) throws BadEntryException {
    entry.scan(bytes, offset, length);
  }

  /** Scans a line that is a good entry, and returns where the next line starts; else returns -1. */
  public int scanLine(byte[] bytes, int offset, int limit) {
    return entry.scanLine(bytes, offset, limit);
  }

  /** Scans an entry of a store. A failure rejects it from every listing. */
  public void scan(StoredEntry stored) throws BadEntryException {
    entry.scan(stored);
  }

  /**
   * Shapes the entry last scanned. A failure rejects it from this listing only.
   *
   * @return a view that holds until this listing's next entry is shaped
   */
  public ShapedEntry shape(int listing) throws BadEntryException {
    return listings[listing].shape();
  }

  /** What the entries shaped so far have shown. It keeps changing as more are shaped. */
  public Observations observations(int listing) {
    return listings[listing].observations();
  }
}
