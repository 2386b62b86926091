package dev.prepage.store.live;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.prepage.store.live.ChangeLog.Stretch;
import dev.prepage.store.live.ListingAccess.Built;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Takes out of the log what no kept generation needs. Run it under the listing's lease. */
public final class Forgetting {
  private final ListingAccess listing;
  private final ChangeLog log;

  public Forgetting(ListingAccess listing) {
    this.listing = listing;
    log = new ChangeLog(listing.redis(), listing.keys());
  }

  /** A change goes once it is past every horizon; a removal only if no source had its key, too. */
  public void keepFor(List<String> kept) {
    LogState state = log.state();
    var live = new ArrayList<String>();
    for (String generation : state.named(LogState.RULES)) {
      if (kept.contains(generation)) {
        live.add(generation);
      } else {
        log.clear(LogState.RULES + generation);
      }
    }
    if (live.isEmpty() && !state.fields().isEmpty()) {
      log.erase();
    }
    if (!live.isEmpty() && state.rows() > 0) {
      long horizon =
          live.stream().mapToLong(id -> state.rulesOf(id).orElseThrow().horizon()).min().orElse(0);
      forgetUpTo(
          horizon, state.text("epoch").orElse(""), live.stream().map(listing::open).toList());
    }
  }

  private void forgetUpTo(long horizon, String epoch, List<Built> generations) {
    for (long after = 0; after < horizon; ) {
      Stretch stretch = log.read(after, horizon);
      List<LogRow> past = stretch.rows().stream().filter(row -> row.time() <= horizon).toList();
      List<CompletableFuture<Boolean>> needed =
          past.stream().map(row -> hidesAnything(row, generations)).toList();
      var arguments = new ArrayList<Object>(List.of(epoch));
      for (int i = 0; i < past.size(); i++) {
        if (!listing.redis().await(needed.get(i))) {
          arguments.addAll(List.of(past.get(i).key(), past.get(i).sequence()));
        }
      }
      if (arguments.size() > 1 && !log.run("forget", arguments).get(0).equals("ok")) {
        return;
      }
      after = stretch.upTo();
    }
  }

  private static CompletableFuture<Boolean> hidesAnything(LogRow row, List<Built> generations) {
    CompletableFuture<Boolean> any = completedFuture(false);
    for (Built generation : row.removal() ? generations : List.<Built>of()) {
      any = any.thenCombine(generation.lookUp(row.key()), (sofar, has) -> sofar || has.isPresent());
    }
    return any;
  }
}
