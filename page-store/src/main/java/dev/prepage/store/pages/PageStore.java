package dev.prepage.store.pages;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.prepage.model.PrepageException;
import dev.prepage.model.page.StoredMeta;
import dev.prepage.store.live.Handover;
import dev.prepage.store.live.ListingAccess;
import dev.prepage.store.redis.Attempts;
import dev.prepage.store.redis.Redis;
import dev.prepage.store.redis.RedisAddress;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;

/** The listings under one prefix of a Redis, as builds and operators see them. */
public final class PageStore implements AutoCloseable {
  private final Redis redis;
  private final String prefix;
  private final boolean ownsConnection;
  private final Waits waits;

  private PageStore(Redis redis, String prefix, boolean ownsConnection, Waits waits) {
    this.redis = redis;
    this.prefix = prefix;
    this.ownsConnection = ownsConnection;
    this.waits = waits;
  }

  /** The server behind an address, which the public API does not show. */
  public static RedisAddress redisOf(PageStoreAddress address) {
    return address.redis();
  }

  public static PageStore open(PageStoreAddress address) {
    return open(address, Waits.USUAL);
  }

  static PageStore open(PageStoreAddress address, Waits waits) {
    return new PageStore(Redis.connect(address.redis()), address.prefix(), true, waits);
  }

  /** Uses a connection that stays the caller's to close. */
  public static PageStore over(Redis redis, String prefix) {
    ListingKeys.checkPrefix(prefix);
    return new PageStore(redis, prefix, false, Waits.USUAL);
  }

  /** The names, sorted, of the listings that a build has begun and nobody has dropped. */
  public List<String> listings() {
    byte[] set = ListingKeys.listings(prefix).getBytes(UTF_8);
    return redis.await(redis.commands().smembers(set)).stream()
        .map(name -> new String(name, UTF_8))
        .sorted()
        .toList();
  }

  /** The status of every listing, by name. Only reads. */
  public List<ListingStatus> statuses() {
    return StatusReader.read(redis, listings().stream().map(this::ledger).toList());
  }

  /** Only reads. Throws not found if there is no such listing. */
  public ListingStatus status(String name) {
    Ledger ledger = ledger(name);
    existing(ledger);
    return StatusReader.read(redis, List.of(ledger)).get(0);
  }

  /** Takes the lease and reserves a generation id. Throws busy if another build has the lease. */
  public Publication begin(String name, String tempFolder) {
    return Publication.begin(ledger(name), tempFolder);
  }

  /**
   * Refuses unless these generations fit, together, under every node's {@code maxmemory}. Of a
   * compact one, the written bytes count.
   */
  public void checkRoom(List<StoredMeta> aboutToBeWritten) {
    MemoryCheck.check(redis, prefix, aboutToBeWritten);
  }

  /** Whether a build that still holds a lease, on any listing, keeps its temp files there. */
  public boolean isTempFolderInUse(String tempFolder) {
    List<CompletableFuture<Optional<String>>> folders =
        listings().stream().map(name -> tempFolderOfLeaseHolder(ledger(name))).toList();
    return folders.stream().map(redis::await).anyMatch(Optional.of(tempFolder)::equals);
  }

  /** About how much memory a generation would take, in words. */
  public String roomFor(StoredMeta meta) {
    return MemoryCheck.megabytes((long) MemoryCheck.bytesOf(meta, prefix));
  }

  /** Makes the newest complete earlier generation current, and holds it against later builds. */
  public Rollback rollback(String name) {
    return rollback(name, false);
  }

  /**
   * A live listing keeps its changes, and refuses if it cannot, unless they are to be discarded.
   */
  public Rollback rollback(String name, boolean discardChanges) {
    Ledger ledger = ledger(name);
    History history = existing(ledger);
    var generations = new Generations(ledger, history);
    List<String> earlier = history.earlier();
    String target =
        earlier.stream()
            .filter(generations::isComplete)
            .findFirst()
            .orElseThrow(() -> nothingToRollBackTo(name, earlier));
    String from = history.kept().get(0);
    UnaryOperator<String> move =
        epoch -> ledger.run("rollback", from, target, Instant.now().toString(), epoch).get(0);
    if (!Handover.back(access(name), target, discardChanges).to(target, move).equals("ok")) {
      throw PrepageException.busy(
          name + " changed during the rollback, which did nothing: see prepage status " + name);
    }
    try {
      new Generations(ledger, ledger.read()).expireRetired();
      NodeCollector.expireUnlessBusy(ledger);
    } catch (PrepageException e) {
      // The rollback stands. Calling it failed would invite a second one; the next build cleans up.
    }
    return new Rollback(
        from, generations.meta(target).orElseThrow(), earlier.subList(0, earlier.indexOf(target)));
  }

  /** For what changes a live listing. */
  public ListingAccess access(String name) {
    return new LedgerAccess(ledger(name));
  }

  /** Lifts the hold, and returns whether there was one. */
  public boolean resume(String name) {
    Ledger ledger = ledger(name);
    existing(ledger);
    return ledger.clear("held");
  }

  /** Removes every key of a listing. If it is cut short, running it again finishes the work. */
  public void drop(String name) {
    Ledger ledger = ledger(name);
    existing(ledger);
    Lease lease = Lease.acquire(ledger);
    try {
      lease.run("unpublish");
      History history = lease.readHistory();
      history.notKept().forEach(new Generations(ledger, history)::remove);
      new NodeCollector(ledger, lease).removeAll();
      lease.run("erase");
      ledger.unregister();
    } finally {
      Attempts.despiteInterrupt(lease::release);
    }
  }

  @Override
  public void close() {
    if (ownsConnection) {
      redis.close();
    }
  }

  private static CompletableFuture<Optional<String>> tempFolderOfLeaseHolder(Ledger ledger) {
    return ledger
        .getAsync(ledger.keys().lease())
        .thenCombine(
            ledger.readAsync(),
            (lease, history) ->
                lease.flatMap(token -> history.text(History.TEMP + Lease.generationOf(token))));
  }

  private Ledger ledger(String name) {
    return new Ledger(redis, new ListingKeys(prefix, name), waits);
  }

  private History existing(Ledger ledger) {
    String name = ledger.keys().listing();
    History history = ledger.read();
    if (history.isEmpty() && !listings().contains(name)) {
      throw PrepageException.notFound(
          "there is no listing " + name + " under the prefix " + prefix + ": see prepage status");
    }
    return history;
  }

  private static PrepageException nothingToRollBackTo(String name, List<String> earlier) {
    return PrepageException.refused(
        earlier.isEmpty()
            ? name + " has no earlier generation to roll back to: build --keep says how many stay"
            : name
                + " was not rolled back: Redis has lost keys of every earlier generation ("
                + String.join(", ", earlier)
                + "). Build again from good input");
  }
}
