package dev.prepage.store.layout;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.prepage.model.order.OrderKeys;
import dev.prepage.model.page.DirectoryDocument;
import dev.prepage.model.page.GroupTotal;
import dev.prepage.model.page.StoredMeta;
import dev.prepage.store.pages.ListingKeys;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** The directory of a plain generation. */
final class PlainGroups extends Paged<GroupTotal> {
  private static final Fetcher.Decoder<List<GroupTotal>> DECODER =
      new Fetcher.Decoder<>() {
        private static final int BYTES_AROUND_A_GROUP = 80;

        @Override
        public List<GroupTotal> decode(byte[] stored) {
          return DirectoryDocument.read(stored);
        }

        @Override
        public int bytesOf(byte[] stored, List<GroupTotal> groups) {
          return stored.length + groups.size() * BYTES_AROUND_A_GROUP;
        }
      };

  private final Fetcher fetcher;
  private final ListingKeys keys;
  private final StoredMeta meta;

  PlainGroups(Fetcher fetcher, ListingKeys keys, StoredMeta meta, LastKeys lastKeys) {
    super(StoredMeta.GROUPS_PER_DIRECTORY_PAGE, lastKeys, List.of());
    this.fetcher = fetcher;
    this.keys = keys;
    this.meta = meta;
  }

  /** How many entries a group has; 0 if there is no such group. */
  CompletableFuture<Long> entriesOf(List<String> group) {
    return rank(OrderKeys.ofParts(group))
        .thenCompose(rank -> rows(rank, 1))
        .thenApply(
            rows ->
                rows.list().stream()
                    .filter(found -> found.group().equals(group))
                    .mapToLong(GroupTotal::totalEntries)
                    .sum());
  }

  @Override
  public CompletableFuture<Long> total() {
    return completedFuture(meta.totalGroups());
  }

  @Override
  long mostRows() {
    return meta.totalGroups();
  }

  @Override
  CompletableFuture<Rows<GroupTotal>> fetch(long index) {
    return fetcher
        .get(keys.directory(meta.generation(), index + 1), DECODER)
        .thenApply(groups -> new Rows<>(groups, meta.totalGroups()));
  }

  @Override
  byte[] keyOf(GroupTotal row) {
    return OrderKeys.ofParts(row.group());
  }
}
