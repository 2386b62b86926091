package dev.prepage.store.pages;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.prepage.model.page.CompactTrees;
import dev.prepage.model.page.StoredMeta;
import dev.prepage.store.redis.Redis;
import dev.prepage.store.tree.NodeSet;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Checks, expires and removes the stored generations that one reading of the history names. */
final class Generations {
  /** How long a reader can go on with a generation that is no longer kept. */
  static final Duration GRACE = Duration.ofSeconds(60);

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
  Optional<StoredMeta> meta(String generation) {
    return history.meta(generation).or(() -> ledger.storedMeta(generation));
  }

  /** Empty unless the generation is compact. */
  Optional<CompactTrees> trees(String generation) {
    return meta(generation).map(StoredMeta::trees);
  }

  /** Whether every key is there, and is there to stay. */
  boolean isComplete(String generation) {
    return millisLeft(generation) == -1
        && footprint(generation)
            .filter(footprint -> KeySweep.countMissing(redis, footprint::allKeys) == 0)
            .isPresent()
        && trees(generation).map(this::hasAllNodes).orElse(true);
  }

  /** What a new generation may share with this one. */
  Sharing sharing(String generation) {
    return trees(generation)
        .filter(trees -> millisLeft(generation) < 0)
        .map(trees -> new StoredNodes(redis, ledger.keys()).share(trees))
        .orElse(Sharing.NOTHING);
  }

  /** The retired compact generations that do not expire yet. */
  List<String> retiredTrees() {
    return history.generationsWith(History.RETIRED).stream()
        .filter(generation -> history.time(History.RETIRED + generation).isEmpty())
        .filter(generation -> trees(generation).isPresent())
        .toList();
  }

  /**
   * Lets the retired plain generations expire. Safe without the lease: none can be kept again, and
   * none shares a key.
   */
  void expireRetired() {
    for (String generation : history.generationsWith(History.RETIRED)) {
      Optional<Instant> expiring = history.time(History.RETIRED + generation);
      if (expiring.isEmpty() && trees(generation).isEmpty()) {
        // A failover that undid the retirement would point readers at expiring pages.
        var replicas = new Replicas(redis, ledger.waits());
        replicas.awaitEverythingWritten(ledger.keys(), generation);
        expire(generation);
        replicas.awaitOwnWrites();
        stampExpiring(generation);
      } else if (expiring.isPresent() && isOlder(expiring.get(), RETIRED_RECORD_LIFE)) {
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
        removeWithNodes(generation);
        stamp(History.SWEPT, generation);
      } else if (isOlder(swept.get(), SWEPT_RECORD_LIFE)) {
        removeWithNodes(generation);
        new NodeRecords(redis, ledger.keys()).forget(generation);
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

  /** Only for a generation that was never published, so that no other shares its nodes. */
  static void removeNodes(Redis redis, ListingKeys keys, String generation) {
    NodeSet written = new NodeRecords(redis, keys).of(generation);
    KeySweep.remove(redis, new StoredNodes(redis, keys).keysOf(written));
  }

  void expire(String generation) {
    footprint(generation)
        .ifPresent(
            footprint -> {
              KeySweep.expire(redis, footprint::metaKey, GRACE);
              KeySweep.expire(redis, footprint::contentKeys, GRACE);
            });
  }

  void stampExpiring(String generation) {
    stamp(History.RETIRED, generation);
  }

  private boolean hasAllNodes(CompactTrees trees) {
    var nodes = new StoredNodes(redis, ledger.keys());
    return nodes.countLost(nodes.reach(trees)) == 0;
  }

  private void removeWithNodes(String generation) {
    remove(generation);
    if (trees(generation).isPresent()) {
      removeNodes(redis, ledger.keys(), generation);
    }
  }

  /** As PTTL answers for the meta: -1 if it stays, and -2 if it is gone. */
  private long millisLeft(String generation) {
    return redis.await(redis.commands().pttl(ledger.keys().meta(generation).getBytes(UTF_8)));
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

  private GroupRecords groups(StoredMeta meta) {
    return new GroupRecords(redis, ledger.keys(), meta);
  }

  private static boolean isOlder(Instant time, Duration age) {
    return time.plus(age).isBefore(Instant.now());
  }
}
