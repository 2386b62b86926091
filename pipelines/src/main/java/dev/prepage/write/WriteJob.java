package dev.prepage.write;

import dev.prepage.model.page.GenerationMeta;
import dev.prepage.runs.Workspace;
import dev.prepage.store.pages.ListingKeys;
import dev.prepage.store.pages.PageStoreAddress;
import java.io.Serializable;

/** What every writing task knows. */
public record WriteJob(PageStoreAddress address, Workspace workspace) implements Serializable {
  ListingKeys keys(GenerationMeta meta) {
    return new ListingKeys(address.prefix(), meta.listing());
  }
}
