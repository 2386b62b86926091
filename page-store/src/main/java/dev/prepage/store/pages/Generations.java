package dev.prepage.store.pages;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.prepage.model.page.GenerationMeta;
import dev.prepage.store.redis.Redis;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** Checks, expires and removes the stored generations that one reading of the history names. */
final class Generations {
  /** How long a reader can go on with a generation that is no longer kept. */
  private static final Duration GRACE = Duration.ofSeconds(60);

  /** Twice the grace, since the clock that stamped the record may be another host's. */
  private static final Duration RETIRED_RECORD_LIFE = GRACE.multipliedBy(2);

  /** A build that lost its lease may be only paused, or have workers left, and write on. */
  private static final Duration SWEPT_RECORD_LIFE = Duration.ofHours(1);

  private final Ledger ledger;
  private final Redis redis;
  private final History history;

  Generations(Ledger ledger, History history) {
    this.ledger = ledger;
    this.redis = ledger.redis();
    this.history = history;
  }

  /** From the history, or from the generation's own key if Redis has lost the history. */
  Optional<GenerationMeta> meta(String generation) {
    return history.meta(generation).or(() -> ledger.storedMeta(generation));
  }

  /** Whether every key is there, and is there to stay. */
  boolean isComplete(String generation) {
    byte[] metaKey = ledger.keys().meta(generation).getBytes(UTF_8);
    boolean lasting = redis.await(redis.commands().pttl(metaKey)) == -1;
    return lasting
        && footprint(generation)
            .filter(footprint -> KeySweep.countMissing(redis, footprint::allKeys) == 0)
            .isPresent();
  }

  /** Lets the retired generations expire. Safe without the lease: none can be kept again. */
  void expireRetired() {
    for (String generation : history.generationsWith(History.RETIRED)) {
      Optional<Instant> expiring = history.time(History.RETIRED + generation);
      if (expiring.isEmpty()) {
        // A failover that undid the retirement would point readers at expiring pages.
        var replicas = new Replicas(redis, ledger.waits());
        replicas.awaitEverythingWritten(ledger.keys(), generation);
        footprint(generation).ifPresent(this::expire);
        replicas.awaitOwnWrites();
        stamp(History.RETIRED, generation);
      } else if (isOlder(expiring.get(), RETIRED_RECORD_LIFE)) {
        forget(generation);
      }
    }
  }

  /** Removes what unfinished builds wrote: at once, and again before forgetting them. */
  void removeUnpublished() {
    for (String generation : history.notKept()) {
      if (history.isRetired(generation)) {
        continue;
      }
      Optional<Instant> swept = history.time(History.SWEPT + generation);
      if (swept.isEmpty()) {
        remove(generation);
        stamp(History.SWEPT, generation);
      } else if (isOlder(swept.get(), SWEPT_RECORD_LIFE)) {
        remove(generation);
        forget(generation);
      }
    }
  }

  void remove(String generation) {
    footprint(generation).ifPresent(footprint -> remove(redis, footprint));
  }

  /** The meta goes first: a reader that misses a page then knows that it was not lost. */
  static void remove(Redis redis, Footprint footprint) {
    KeySweep.remove(redis, footprint::metaKey);
    KeySweep.remove(redis, footprint::contentKeys);
  }

  private void expire(Footprint footprint) {
    KeySweep.expire(redis, footprint::metaKey, GRACE);
    KeySweep.expire(redis, footprint::contentKeys, GRACE);
  }

  private void forget(String generation) {
    history.meta(generation).ifPresent(meta -> groups(meta).forget());
    ledger.run("forget", generation);
  }

  private void stamp(String kind, String generation) {
    ledger.run("stamp", kind + generation, generation, Instant.now().toString());
  }

  private Optional<Footprint> footprint(String generation) {
    return meta(generation).map(meta -> new Footprint(ledger.keys(), meta, groups(meta)));
  }

  private GroupRecords groups(GenerationMeta meta) {
    return new GroupRecords(redis, ledger.keys(), meta);
  }

  private static boolean isOlder(Instant time, Duration age) {
    return time.plus(age).isBefore(Instant.now());
  }
}
