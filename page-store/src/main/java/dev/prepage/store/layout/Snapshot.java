package dev.prepage.store.layout;

import dev.prepage.model.json.JsonSpan;
import dev.prepage.model.page.GroupTotal;
import dev.prepage.model.page.StoredMeta;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * One state of a listing: a generation and, if it is live, the changes up to some point. Its
 * answers never change. Thread-safe, and shared by all reads, each of which brings its fetcher.
 *
 * <p>Callers have checked that a group has a value for each group field, that a key has all its
 * parts, and that the listing has the groups or the index that they ask for.
 */
public interface Snapshot {
  /** The options, and the totals of this state. */
  StoredMeta meta();

  /** Equal for two snapshots only if they answer alike. It goes into ETags and cursors. */
  default String version() {
    return meta().generation();
  }

  /**
   * The items of a group by their order keys, which do not include the group. An unknown group has
   * no items. The group is empty in a listing without groups.
   */
  Ranked<JsonSpan> entries(Fetcher fetcher, List<String> group);

  /** The groups that have entries, by {@code OrderKeys.ofParts} of their values. */
  Ranked<GroupTotal> groups(Fetcher fetcher);

  /** One answer for each of a few hundred keys, in their order. */
  CompletableFuture<List<Optional<Found>>> find(Fetcher fetcher, List<List<String>> keys);

  /** Whether changes arrive between builds, so that readers must ask for them often. */
  default boolean isLive() {
    return false;
  }

  /**
   * The newest state of the same generation; this very object if nothing has changed. It is called
   * just before the pointer is asked for, and its result counts only if the pointer has not moved.
   * Calls may overlap.
   */
  default CompletableFuture<Snapshot> refreshed() {
    return CompletableFuture.completedFuture(this);
  }
}
