package dev.prepage.store.live;

import dev.prepage.store.live.ChangeLog.LogPart;
import dev.prepage.store.live.ListingAccess.Built;
import dev.prepage.store.tree.IndexRow;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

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
      LogPart stretch = log.read(after, horizon);
      List<LogRow> past = stretch.rows().stream().filter(row -> row.time() <= horizon).toList();
      List<LogRow> removals = past.stream().filter(LogRow::removal).toList();
      for (Built generation : generations) {
        removals = absentFrom(generation, removals);
      }
      var arguments = new ArrayList<Object>(List.of(epoch));
      Stream.concat(past.stream().filter(row -> !row.removal()), removals.stream())
          .forEach(row -> arguments.addAll(List.of(row.key(), row.sequence())));
      if (arguments.size() > 1 && !log.run("forget", arguments).get(0).equals("ok")) {
        return;
      }
      after = stretch.upTo();
    }
  }

  private List<LogRow> absentFrom(Built generation, List<LogRow> rows) {
    List<Optional<IndexRow>> known =
        listing.redis().await(generation.lookUp(rows.stream().map(LogRow::key).toList()));
    return IntStream.range(0, rows.size())
        .filter(i -> known.get(i).isEmpty())
        .mapToObj(rows::get)
        .toList();
  }
}
