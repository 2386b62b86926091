package dev.prepage.store.live;

import dev.prepage.model.EntryTraits;
import dev.prepage.model.PrepageException;
import dev.prepage.model.entry.Findings;
import dev.prepage.model.listing.Listing;
import dev.prepage.store.overlay.OverlayHead;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What any build does about its listing's changes, live or not. For one thread. */
public final class LiveBuild {
  private static final Duration STORE_REWIND = Duration.ofMinutes(5);

  private final ListingAccess access;
  private final ChangeLog log;
  private final Listing listing;
  private final long readAt;

  /** Call it before the read begins. It refuses what is plain by then. */
  public LiveBuild(ListingAccess access, Listing listing) {
    this.access = access;
    this.listing = listing;
    log = new ChangeLog(access.redis(), access.keys());
    if (listing.live()) {
      checkNeverEvicts();
      readAt = Long.parseLong(log.run("now", List.of()).get(1));
    } else {
      readAt = 0;
      checked(null);
    }
  }

  /** Only the user knows how old an export can be. */
  public static void checkRewindIsKnown(Listing listing, boolean sourceIsStore) {
    if (listing.live() && listing.rewind().isEmpty() && !sourceIsStore) {
      throw PrepageException.usage(
          "--live needs --rewind for this source: say how long before the input was written it"
              + " may have stopped getting changes, as in --rewind 1h");
    }
  }

  /**
   * Call it once the source has been read. It refuses if publishing would lose changes.
   *
   * @param writtenAt of the newest input file
   */
  public Handover handover(EntryTraits traits, Findings findings, Optional<Instant> writtenAt) {
    if (!listing.live()) {
      return new Handover(access, null, listing.maxRejects(), listing.discardsChanges());
    }
    long sourceTime = Math.min(readAt, writtenAt.map(Micros::of).orElse(readAt));
    long rewound =
        Micros.of(Micros.toInstant(sourceTime).minus(listing.rewind().orElse(STORE_REWIND)));
    // A stream's message may be later than its whole millisecond says.
    long horizon = rewound - rewound % Micros.PER_MILLI - 1;
    return checked(
        new LiveRules(listing, traits, findings, readAt, sourceTime, Math.max(0, horizon)));
  }

  /** How many of a live generation's entries changes have taken out, counted in each group. */
  public long withdrawn() {
    return access.redis().await(log.head()).map(OverlayHead::withdrawn).orElse(0L);
  }

  private Handover checked(@Nullable LiveRules rules) {
    var handover = new Handover(access, rules, listing.maxRejects(), listing.discardsChanges());
    handover.checkKeepsChanges(log.state());
    return handover;
  }

  private void checkNeverEvicts() {
    String policy = access.primary().info("memory").getOrDefault("maxmemory_policy", "");
    if (policy.startsWith("allkeys-")) {
      throw PrepageException.refused(
          ("%s has the maxmemory-policy %s, so it could evict a live listing's changes, and removed"
                  + " entries would come back: use noeviction or a volatile-* policy")
              .formatted(access.redis(), policy));
    }
  }
}
