package dev.prepage.store.pages;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.prepage.model.PrepageException;
import dev.prepage.model.page.CompactTrees;
import dev.prepage.model.page.GroupTotal;
import dev.prepage.model.page.MetaDocument;
import dev.prepage.model.page.StoredMeta;
import dev.prepage.store.live.Forgetting;
import dev.prepage.store.live.Handover;
import dev.prepage.store.redis.Attempts;
import dev.prepage.store.redis.Redis;
import dev.prepage.store.tree.Reach;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The Redis side of one build, from taking the lease to giving it back. The methods stand in the
 * order of the build cycle. Only {@link #publish} changes what readers see. For one thread.
 */
public final class Publication implements AutoCloseable {
  private record Staged(Footprint footprint, EvictionWatch evictions) {}

  private final Ledger ledger;
  private final Redis redis;
  private final Lease lease;
  private Handover handover;
  private @Nullable Staged staged;
  private Optional<String> knownComplete = Optional.empty();
  private boolean firstOfListing;
  private boolean askedToPublish;
  private boolean pointerReplicated;
  private boolean confirmed;
  private long heldBytes;

  private Publication(Ledger ledger) {
    this.ledger = ledger;
    this.redis = ledger.redis();
    this.handover = Handover.plain(new LedgerAccess(ledger));
    this.lease = Lease.acquire(ledger);
  }

  static Publication begin(Ledger ledger, String tempFolder) {
    var publication = new Publication(ledger);
    try {
      publication.lease.run("note", History.TEMP + publication.generation(), tempFolder);
      publication.firstOfListing = ledger.register();
      return publication;
    } catch (RuntimeException e) {
      publication.close();
      throw e;
    }
  }

  /** The id under which this build writes. */
  public String generation() {
    return lease.generation();
  }

  /** The listener is called at most once, on another thread, when going on is of no use. */
  public void onLeaseLost(Consumer<PrepageException> listener) {
    lease.onLoss(listener);
  }

  /** Removes the temp folders and keys of killed builds, and finishes their retirements. */
  public void cleanUpEarlierBuilds(Consumer<String> removeTempFolder) {
    History history = lease.readHistory();
    for (String build : history.generationsWith(History.TEMP)) {
      if (!build.equals(generation())) {
        history.text(History.TEMP + build).ifPresent(removeTempFolder);
        ledger.clear(History.TEMP + build);
      }
    }
    var generations = new Generations(ledger, history);
    generations.removeUnpublished();
    generations.expireRetired();
    expireRetiredTrees(history);
  }

  /** Refuses after a rollback, until the listing is resumed. */
  public void checkNotHeld() {
    if (lease.readHistory().time("held").isPresent()) {
      throw held();
    }
  }

  /** The generation that was last made current, even if Redis has since lost its keys. */
  public Optional<StoredMeta> current() {
    History history = lease.readHistory();
    return history.kept().stream().findFirst().flatMap(new Generations(ledger, history)::meta);
  }

  /** What the last successful build noted of its source and options. */
  public Optional<String> settings() {
    return lease.readHistory().text(History.SETTINGS);
  }

  /** For a build that has succeeded, and so does not fail for want of this. */
  public void noteSettings(String settings) {
    attempt(() -> lease.run("note", History.SETTINGS, settings));
  }

  /** Says how the listing's changes get to the generation. Without it, any change refuses. */
  public void handOverBy(Handover changes) {
    handover = changes;
  }

  /** Records a success and returns true if the current generation still has all its keys. */
  public boolean confirmUnchanged() {
    History history = lease.readHistory();
    return history
        .pointer()
        .filter(new Generations(ledger, history)::isComplete)
        .filter(current -> runUnlessHeld("confirm", current))
        .isPresent();
  }

  /** Checks the current generation's nodes, which a compact build shares as far as it can. */
  public Sharing sharing() {
    History history = lease.readHistory();
    Optional<String> current = history.kept().stream().findFirst();
    Sharing sharing =
        current.map(new Generations(ledger, history)::sharing).orElse(Sharing.NOTHING);
    knownComplete = current.filter(id -> sharing.bytes() > 0 && sharing.lost().isEmpty());
    return sharing;
  }

  /**
   * Notes what is about to be written, so that it can be removed whatever happens next, and writes
   * the meta and the group directory. The groups are read again, up to {@link #close}. A compact
   * generation is recorded once more when its trees are written.
   */
  public void record(StoredMeta meta, Iterable<GroupTotal> groups) {
    EvictionWatch evictions = staged == null ? new EvictionWatch(redis) : staged.evictions();
    staged = new Staged(new Footprint(ledger.keys(), meta, groups), evictions);
    byte[] document = MetaDocument.write(meta);
    lease.run("note", History.META + generation(), new String(document, UTF_8));
    var writer = new PageWriter(redis);
    new GroupRecords(redis, ledger.keys(), meta).write(groups, lease, writer);
    writer.put(ledger.keys().meta(generation()), document);
    writer.finish();
  }

  /**
   * Throws unless every recorded key is in Redis and on its replicas. Returns a warning if there
   * are replicas that cannot be waited for.
   */
  public Optional<String> verify() {
    Staged written = Optional.ofNullable(staged).orElseThrow();
    // Replicas first: the count then also shows what a failover lost before they caught up.
    var replicas = new Replicas(redis, ledger.waits());
    replicas.awaitEverythingWritten(ledger.keys(), generation());
    long missing = KeySweep.countMissing(redis, written.footprint()::allKeys);
    long keys = Footprint.keyCount(written.footprint().meta());
    CompactTrees trees = written.footprint().meta().trees();
    if (trees != null) {
      var nodes = new StoredNodes(redis, ledger.keys());
      Reach reach = nodes.reach(trees);
      missing += nodes.countLost(reach);
      keys += reach.nodes().size();
    }
    written.evictions().check();
    if (missing > 0) {
      lease.readHistory(); // A lost lease is the better explanation.
      throw PrepageException.failed(
          "Redis lost "
              + missing
              + " of the "
              + keys
              + " keys just written for "
              + ledger.keys().listing()
              + ", so nothing was published. It may have restarted or failed over: build again");
    }
    return replicas.warning();
  }

  /** Makes the generation current. If the reply is lost, finds out what happened. */
  public void publish() {
    askedToPublish = true;
    try {
      runUnlessHeld("publish", generation());
    } catch (PrepageException failure) {
      if (!wasPublishedDespite(failure)) {
        throw failure;
      }
    }
  }

  /**
   * Keeps the newest complete earlier generations and lets the others expire. The build has already
   * succeeded, so a failure is returned as a warning; the next build finishes the work.
   */
  public Optional<String> retire(int keep) {
    try {
      new Replicas(redis, ledger.waits())
          .awaitOwnWrites(); // So that a failover keeps the pointer too.
      History history = lease.readHistory();
      pointerReplicated = history.pointer().equals(Optional.of(generation()));
      var generations = new Generations(ledger, history);
      boolean allFit = history.earlier().size() <= keep;
      int kept = 0;
      for (String earlier : history.earlier()) {
        if (allFit
            || (kept < keep
                && (knownComplete.equals(Optional.of(earlier))
                    || generations.isComplete(earlier)))) {
          kept++;
        } else {
          lease.run("retire", earlier);
        }
      }
      History retired = lease.readHistory();
      new Generations(ledger, retired).expireRetired();
      expireRetiredTrees(retired);
      new Forgetting(new LedgerAccess(ledger)).keepFor(retired.kept());
      heldBytes =
          GenerationSizes.held(
              retired.kept().stream().flatMap(id -> retired.meta(id).stream()).toList());
      return Optional.empty();
    } catch (PrepageException e) {
      return Optional.of("earlier generations stay until the next build: " + e.getMessage());
    }
  }

  /** What the kept generations' documents and blocks come to, once {@link #retire} has run. */
  public long heldBytes() {
    return heldBytes;
  }

  /** Releases the lease, and throws if Redis has lost, or may have lost, what was published. */
  public void confirmPublished() {
    try {
      confirmed = Attempts.despiteInterrupt(lease::release);
    } catch (PrepageException unreachable) {
      if (pointerReplicated) {
        return;
      }
      throw inDoubt(unreachable);
    }
    if (!confirmed) {
      throw PrepageException.failed(
          "Redis lost the move of the pointer of "
              + ledger.keys().listing()
              + ", so the new pages are not published. It restarted or failed over: build again");
    }
  }

  /**
   * Remembers the failure for {@code status}, if Redis can be reached. A mistake in the options is
   * no failure of the listing's, and a first build that is turned down leaves no listing behind.
   */
  public void fail(PrepageException failure) {
    boolean misused = failure.kind() == PrepageException.Kind.USAGE;
    boolean turnedDown = misused || failure.kind() == PrepageException.Kind.REFUSED;
    attempt(
        () -> {
          if (turnedDown && firstOfListing && lease.readHistory().kept().isEmpty()) {
            ledger.unregister();
          } else if (!misused) {
            lease.run("fail", Instant.now().toString(), failure.getMessage());
          }
        });
  }

  /**
   * Releases the lease, and removes the generation once Redis has confirmed that it was not
   * published. If Redis cannot be reached, the lease runs out and the next build cleans up.
   */
  @Override
  public void close() {
    attempt(
        () -> {
          if (!confirmed && !lease.release() && staged != null) {
            discard(staged.footprint());
          }
          if (!confirmed) {
            NodeCollector.expireUnlessBusy(ledger); // A rollback may have left that to this build.
          }
        });
  }

  private void expireRetiredTrees(History history) {
    if (!new Generations(ledger, history).retiredTrees().isEmpty()) {
      new NodeCollector(ledger, lease).expireRetired();
    }
  }

  private void discard(Footprint own) {
    // Redis may have lost the records, or a later build removed the temp files behind the groups.
    var noted = new GroupRecords(redis, ledger.keys(), own.meta());
    Generations.remove(
        redis, noted.isNoted() ? new Footprint(ledger.keys(), own.meta(), noted) : own);
    noted.forget();
    // After a long pause, it may have been published, shared from, retired and forgotten.
    if (own.meta().compact() && (!askedToPublish || ledger.read().isUnpublished(generation()))) {
      Generations.removeNodes(redis, ledger.keys(), generation());
      new NodeRecords(redis, ledger.keys()).forget(generation());
    }
    ledger.run("forget", generation());
  }

  private boolean wasPublishedDespite(PrepageException failure) {
    try {
      return Attempts.despiteInterrupt(lease::release);
    } catch (PrepageException unreachable) {
      throw inDoubt(failure);
    }
  }

  private PrepageException inDoubt(PrepageException failure) {
    return PrepageException.failed(
        failure.getMessage()
            + ". Generation "
            + generation()
            + " is complete, and may or may not have become current: see prepage status",
        failure);
  }

  private boolean runUnlessHeld(String step, String generation) {
    String verdict =
        handover.to(
            generation,
            epoch -> lease.run(step, generation, Instant.now().toString(), epoch).get(0));
    if (verdict.equals("held")) {
      throw held();
    }
    return verdict.equals("ok");
  }

  private PrepageException held() {
    String listing = ledger.keys().listing();
    return PrepageException.refused(
        listing + " is held since a rollback: to publish again, run prepage resume " + listing);
  }

  private static void attempt(Runnable work) {
    try {
      Attempts.despiteInterrupt(
          () -> {
            work.run();
            return true;
          });
    } catch (PrepageException | UncheckedIOException e) {
      // The build's own outcome is what its caller needs to hear.
    }
  }
}
