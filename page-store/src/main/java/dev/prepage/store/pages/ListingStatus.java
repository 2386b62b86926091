package dev.prepage.store.pages;

import dev.prepage.model.page.StoredMeta;
import dev.prepage.store.live.LiveStatus;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What Redis knows of a listing.
 *
 * @param current what readers see; empty before the first publication, and if it is lost or
 *     unreadable
 * @param lost whether Redis has lost the pointer or the current generation's meta
 * @param unreadable why this release cannot read the current generation, such as a newer format
 * @param earlier the generations that a rollback can return to, newest first
 * @param lastSuccess when a build last published, or found the listing unchanged
 * @param heldSince when the rollback was made that still stops builds
 * @param builder who holds the lease
 * @param live empty unless the current generation is live
 */
public record ListingStatus(
    String listing,
    Optional<StoredMeta> current,
    boolean lost,
    Optional<String> unreadable,
    List<StoredMeta> earlier,
    Optional<Instant> lastSuccess,
    Optional<Failure> lastFailure,
    Optional<Instant> heldSince,
    Optional<String> builder,
    Optional<LiveStatus> live) {

  /** A build that failed or was refused. */
  public record Failure(Instant at, String message) {}

  /** What readers see: with a live listing's changes. */
  public Optional<Long> totalEntries() {
    return current.map(meta -> meta.totalEntries() + live.map(LiveStatus::growth).orElse(0L));
  }

  /** Likewise, but the pages of groups are counted as the build left them. */
  public Optional<Long> totalPages() {
    return current.map(
        meta ->
            live.isEmpty() || meta.grouped()
                ? meta.totalPages()
                : StoredMeta.pagesFor(totalEntries().orElseThrow(), meta.pageSize()));
  }

  /** The current generation, then the earlier ones. */
  public List<StoredMeta> generations() {
    return Stream.concat(current.stream(), earlier.stream()).toList();
  }

  /** What the values of all kept generations come to, with each shared block counted once. */
  public long heldBytes() {
    return GenerationSizes.held(generations());
  }

  /** The time since the last successful build. */
  public Optional<Duration> age(Instant now) {
    return lastSuccess.map(at -> at.isAfter(now) ? Duration.ZERO : Duration.between(at, now));
  }

  /** Whether the last build to end failed. */
  public boolean failing() {
    return lastFailure
        .filter(failure -> failure.at().isAfter(lastSuccess.orElse(Instant.MIN)))
        .isPresent();
  }
}
