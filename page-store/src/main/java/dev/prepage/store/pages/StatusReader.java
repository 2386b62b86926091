package dev.prepage.store.pages;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.prepage.model.PrepageException;
import dev.prepage.model.page.MetaDocument;
import dev.prepage.model.page.StoredMeta;
import dev.prepage.store.live.LiveStatus;
import dev.prepage.store.live.LiveStatusReader;
import dev.prepage.store.redis.Redis;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** Reads the statuses of many listings side by side, in two round trips. It only reads. */
final class StatusReader {
  /** A status is a few kilobytes, so this bounds the replies that Redis holds for us. */
  private static final int LISTINGS_AT_ONCE = 2_000;

  private StatusReader() {}

  static List<ListingStatus> read(Redis redis, List<Ledger> ledgers) {
    var statuses = new ArrayList<ListingStatus>();
    for (int from = 0; from < ledgers.size(); from += LISTINGS_AT_ONCE) {
      List<PendingStatus> batch =
          ledgers.stream().skip(from).limit(LISTINGS_AT_ONCE).map(PendingStatus::new).toList();
      batch.forEach(asked -> statuses.add(asked.await(redis)));
    }
    return statuses;
  }

  /** One listing, whose commands are on their way. */
  private static final class PendingStatus {
    private final String listing;
    private final CompletableFuture<History> history;
    private final CompletableFuture<Optional<String>> lease;
    private final CompletableFuture<Optional<String>> currentMeta;
    private final CompletableFuture<Optional<LiveStatus>> live;
    private Optional<String> unreadable = Optional.empty();

    PendingStatus(Ledger ledger) {
      ListingKeys keys = ledger.keys();
      listing = keys.listing();
      history = ledger.readAsync();
      lease = ledger.getAsync(keys.lease());
      live = LiveStatusReader.read(ledger.redis(), keys.live());
      currentMeta =
          history.thenCompose(
              read ->
                  read.pointer()
                      .map(generation -> ledger.getAsync(keys.meta(generation)))
                      .orElse(completedFuture(Optional.empty())));
    }

    ListingStatus await(Redis redis) {
      History read = redis.await(history);
      Optional<String> document = redis.await(currentMeta);
      Optional<StoredMeta> current =
          ifReadable(() -> document.map(text -> MetaDocument.read(text.getBytes(UTF_8))));
      Optional<String> whyNoCurrent = unreadable;
      boolean isLive = current.filter(StoredMeta::live).isPresent();
      Optional<LiveStatus> changes = isLive ? redis.await(live) : Optional.empty();
      return new ListingStatus(
          listing,
          current,
          (document.isEmpty() && !read.kept().isEmpty()) || (isLive && changes.isEmpty()),
          whyNoCurrent,
          read.earlier().stream().flatMap(id -> ifReadable(() -> read.meta(id)).stream()).toList(),
          read.time("succeeded"),
          read.time("failed")
              .map(at -> new ListingStatus.Failure(at, read.text("failure").orElse(""))),
          read.time("held"),
          redis.await(lease).map(Lease::holder),
          changes);
    }

    /** One listing in a newer format must not hide the others. */
    private Optional<StoredMeta> ifReadable(Supplier<Optional<StoredMeta>> meta) {
      try {
        return meta.get();
      } catch (PrepageException e) {
        unreadable = Optional.of(e.getMessage());
        return Optional.empty();
      }
    }
  }
}
