package dev.prepage.store.live;

import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * What Redis knows of a live listing's changes.
 *
 * @param version differs after every change
 * @param changes how many keys the log has a change of
 * @param sinceBuild how many changes were made since the last successful build
 * @param removals how many of the log's changes are removals
 * @param hidden how many of the current generation's entries they hide
 * @param growth how many more entries readers see than the generation has
 * @param horizon the current generation's source is trusted to have the changes up to this time
 * @param gap whether a follower has missed messages that are newer than the horizon
 * @param unread how many messages followers have kept aside
 */
public record LiveStatus(
    String version,
    long changes,
    long maxChanges,
    long sinceBuild,
    long removals,
    long hidden,
    long growth,
    Optional<Instant> lastChange,
    Instant horizon,
    boolean gap,
    long unread,
    List<Followed> streams) {
  /**
   * A stream that a follower has read.
   *
   * @param position the id of the last message applied
   * @param lag the age of the oldest message not yet applied, or zero; empty if this user may not
   *     read the stream
   */
  public record Followed(String stream, String position, Optional<Duration> lag) {}

  /** The greatest lag of any stream. */
  public Optional<Duration> lag() {
    return streams.stream().flatMap(each -> each.lag.stream()).max(Comparator.naturalOrder());
  }
}
