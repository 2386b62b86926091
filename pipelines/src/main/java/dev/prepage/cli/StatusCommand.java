package dev.prepage.cli;

import dev.prepage.model.PrepageException;
import dev.prepage.model.time.DurationText;
import dev.prepage.store.live.LiveStatus;
import dev.prepage.store.pages.ListingStatus;
import dev.prepage.store.pages.PageStore;
import dev.prepage.store.pages.StatusDocument;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "status",
    description = "Shows each listing's generations, totals, age and last failure.",
    footerHeading = "%nExamples:%n",
    footer = {"  prepage status", "  prepage status news --max-age 2h --json"})
final class StatusCommand implements Runnable {
  private final Console console;

  @Parameters(arity = "0..1", paramLabel = "NAME", description = "One listing (default: all).")
  private @Nullable String name;

  @Option(
      names = "--max-age",
      paramLabel = "DURATION",
      converter = Durations.class,
      description = "Exit 3 if the last successful build is older, as in 90s, 15m, 2h or 1d.")
  private @Nullable Duration maxAge;

  @Option(names = "--json", description = "Print one JSON document.")
  private boolean json;

  @Mixin private ListingChoice choice;

  StatusCommand(Console console) {
    this.console = console;
  }

  @Override
  public void run() {
    List<ListingStatus> statuses;
    List<String> names = name == null && !choice.isJob() ? List.of() : choice.names(name);
    try (PageStore store = PageStore.open(choice.address())) {
      statuses = names.isEmpty() ? store.statuses() : names.stream().map(store::status).toList();
    }
    Instant now = Instant.now();
    print(statuses, now);
    if (maxAge != null) {
      checkAges(statuses, now, maxAge);
    }
    if (name != null && statuses.get(0).unreadable().isPresent()) {
      throw PrepageException.failed(statuses.get(0).unreadable().get());
    }
  }

  private void print(List<ListingStatus> statuses, Instant now) {
    if (json) {
      console
          .out()
          .println(
              name == null
                  ? StatusDocument.FULL.write(statuses, now)
                  : StatusDocument.FULL.write(statuses.get(0), now));
    } else if (statuses.isEmpty()) {
      console.out().println("No listings under the prefix " + choice.address().prefix() + ".");
    } else {
      statuses.forEach(status -> console.out().print(StatusText.of(status, now)));
    }
  }

  private void checkAges(List<ListingStatus> statuses, Instant now, Duration limit) {
    if (statuses.isEmpty()) {
      // An emptied Redis must raise the alarm too.
      throw PrepageException.refused(
          "no listing has been built under the prefix "
              + choice.address().prefix()
              + ": check --redis and --prefix, then the builds");
    }
    List<String> alarms =
        statuses.stream().flatMap(status -> alarm(status, now, limit).stream()).toList();
    if (!alarms.isEmpty()) {
      throw PrepageException.refused(String.join("; ", alarms) + ": check the builds");
    }
  }

  private static Optional<String> alarm(ListingStatus status, Instant now, Duration limit) {
    Optional<Duration> age = status.age(now);
    if (status.lost()) {
      return Optional.of("Redis has lost the current generation of " + status.listing());
    }
    if (status.unreadable().isPresent()) {
      return Optional.of(status.listing() + " cannot be read (" + status.unreadable().get() + ")");
    }
    if (status.live().filter(LiveStatus::gap).isPresent()) {
      return Optional.of(
          "a follower of " + status.listing() + " found a gap in its stream that no build covers");
    }
    if (age.isEmpty()) {
      return Optional.of("no build of " + status.listing() + " is known to have succeeded");
    }
    return age.filter(actual -> actual.compareTo(limit) > 0)
        .map(
            actual ->
                "the last successful build of "
                    + status.listing()
                    + " was "
                    + DurationText.of(actual)
                    + " ago, more than --max-age "
                    + DurationText.of(limit));
  }
}
