package dev.prepage.cli;

import dev.prepage.model.page.StoredMeta;
import dev.prepage.model.time.DurationText;
import dev.prepage.store.live.LiveStatus;
import dev.prepage.store.pages.GenerationSizes;
import dev.prepage.store.pages.ListingStatus;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Locale;

/** A listing's status for people. */
final class StatusText {
  private final StringBuilder text = new StringBuilder();
  private final Instant now;

  private StatusText(Instant now) {
    this.now = now;
  }

  static String of(ListingStatus status, Instant now) {
    return new StatusText(now).describe(status);
  }

  /** A generation's id and totals. */
  static String of(StoredMeta meta) {
    return meta.generation()
        + ": "
        + count(meta.totalEntries(), "entry", "entries")
        + " on "
        + count(meta.totalPages(), "page", "pages")
        + (meta.grouped() ? " in " + count(meta.totalGroups(), "group", "groups") : "")
        + (meta.indexed() ? ", indexed" : "")
        + ", built "
        + meta.builtAt().truncatedTo(ChronoUnit.SECONDS);
  }

  private String describe(ListingStatus status) {
    text.append(status.listing()).append('\n');
    String none =
        status
            .unreadable()
            .orElse(status.lost() ? "lost by Redis: build again" : "never published");
    line("current", status.current().map(StatusText::of).orElse(none));
    status.earlier().forEach(meta -> line("earlier", of(meta)));
    status
        .current()
        .filter(StoredMeta::compact)
        .ifPresent(meta -> line("compact", sizes(meta, status)));
    status.live().ifPresent(live -> changes(live, status.totalEntries().orElse(0L)));
    status.lastSuccess().ifPresent(at -> line("last success", ago(at)));
    status
        .lastFailure()
        .ifPresent(
            failure ->
                line(
                    status.failing() ? "FAILING" : "last failure",
                    ago(failure.at()) + ": " + failure.message()));
    status
        .heldSince()
        .ifPresent(
            at ->
                line(
                    "HELD",
                    "rolled back " + ago(at) + ", until prepage resume " + status.listing()));
    status.builder().ifPresent(holder -> line("building", holder));
    return text.toString();
  }

  private void changes(LiveStatus live, long entries) {
    line(
        "live",
        count(entries, "entry", "entries")
            + " now, "
            + count(live.sinceBuild(), "change", "changes")
            + " since the last build"
            + live.lastChange().map(at -> ", the last " + ago(at)).orElse(""));
    line(
        "log",
        count(live.changes(), "key", "keys")
            + " of at most "
            + Summary.number(live.maxChanges())
            + ", with "
            + count(live.removals(), "standing removal", "standing removals")
            + " hiding "
            + count(live.hidden(), "entry", "entries"));
    for (LiveStatus.Followed followed : live.streams()) {
      String lag = followed.lag().map(DurationText::of).orElse("unknown");
      line("following", followed.stream() + " at " + followed.position() + ", lag " + lag);
    }
    if (live.unread() > 0) {
      line("kept aside", count(live.unread(), "unreadable message", "unreadable messages"));
    }
    if (live.gap()) {
      line("GAP", "a follower missed messages, which no build has covered yet");
    }
  }

  private static String sizes(StoredMeta meta, ListingStatus status) {
    return Summary.sizes(
        GenerationSizes.written(meta), GenerationSizes.shared(meta), status.heldBytes());
  }

  private void line(String label, String value) {
    text.append(String.format(Locale.ROOT, "  %-13s %s", label, value)).append('\n');
  }

  private String ago(Instant time) {
    Duration age = time.isAfter(now) ? Duration.ZERO : Duration.between(time, now);
    return DurationText.of(age) + " ago (" + time.truncatedTo(ChronoUnit.SECONDS) + ")";
  }

  static String count(long number, String one, String many) {
    return String.format(Locale.ROOT, "%,d %s", number, number == 1 ? one : many);
  }
}
