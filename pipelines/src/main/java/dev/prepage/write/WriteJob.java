package dev.prepage.write;

import dev.prepage.model.page.StoredMeta;
import dev.prepage.runs.Workspace;
import dev.prepage.store.pages.ListingKeys;
import dev.prepage.store.pages.PageStoreAddress;
import dev.prepage.store.pages.Sharing;
import java.io.Serializable;
import java.util.Map;
import java.util.Set;

/**
 * What every writing task knows.
 *
 * @param sharing of each listing, by its name
 * @param indexed the names of the listings that have an index
 */
public record WriteJob(
    PageStoreAddress address,
    Workspace workspace,
    Map<String, Sharing> sharing,
    Set<String> indexed)
    implements Serializable {
  Sharing sharing(StoredMeta meta) {
    return sharing.getOrDefault(meta.listing(), Sharing.NOTHING);
  }

  boolean isIndexed(StoredMeta meta) {
    return indexed.contains(meta.listing());
  }

  ListingKeys keys(StoredMeta meta) {
    return new ListingKeys(address.prefix(), meta.listing());
  }
}
