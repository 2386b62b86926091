package dev.prepage.cli;

import dev.prepage.build.BuildReport;
import dev.prepage.build.Counts;
import dev.prepage.build.ListingReport;
import dev.prepage.build.Outcome;
import dev.prepage.build.PartitionReport;
import dev.prepage.build.ReadReport;
import dev.prepage.build.StoredBytes;
import dev.prepage.model.listing.Replayed;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** The closing summary of a build, for people. It accounts for every entry read. */
final class Summary {
  private static final int PARTITIONS_LISTED = 8;
  private static final int SLOWEST_LISTED = 3;
  private static final int NUMBER_WIDTH = 12;

  private final StringBuilder text = new StringBuilder();

  private Summary() {}

  /** A dry run's result is its first page, so its summary goes with the messages. */
  static void print(BuildReport report, Console console, boolean dryRun) {
    for (ListingReport listing : report.listings()) {
      if (listing.firstPage() != null) {
        console.out().println(listing.firstPage());
      }
    }
    boolean onlyFailure =
        report.listings().size() == 1 && report.listings().get(0).outcome() == Outcome.FAILED;
    if (!onlyFailure) {
      (dryRun ? console.err() : console.out()).print(of(report));
    }
  }

  static String of(BuildReport report) {
    var summary = new Summary();
    summary.read(report.read());
    report.listings().forEach(summary::listing);
    summary.line(
        "Took "
            + seconds(report.took())
            + ", from "
            + report.builtAt().truncatedTo(ChronoUnit.SECONDS));
    return Console.printable(summary.text.toString());
  }

  /** Groups digits by hand, as the formatters take long to load. */
  static String number(long value) {
    var digits = new StringBuilder(Long.toString(value));
    for (int i = digits.length() - 3; i > 0; i -= 3) {
      digits.insert(i, ',');
    }
    return digits.toString();
  }

  static String counted(long count, String noun) {
    return number(count) + " " + noun + (count == 1 ? "" : "s");
  }

  static String sizes(long written, long shared, long held) {
    return size(written)
        + " written, "
        + size(shared)
        + " shared, "
        + size(held)
        + " held by the kept generations";
  }

  private static String size(long bytes) {
    if (bytes < 1 << 10) {
      return counted(bytes, "byte");
    }
    int shift = bytes < 1 << 20 ? 10 : 20;
    long tenths = (bytes * 10) >> shift;
    return number(tenths / 10) + "." + tenths % 10 + (shift == 10 ? " KB" : " MB");
  }

  private void read(ReadReport read) {
    List<PartitionReport> partitions = read.partitions();
    line("Read " + counted(partitions.size(), "partition"));
    if (partitions.size() <= PARTITIONS_LISTED) {
      partitions.forEach(partition -> partition(partition, ""));
    } else {
      condensed(partitions);
    }
    read.events().forEach((event, count) -> rowIfAny(count, event.phrase()));
  }

  private void condensed(List<PartitionReport> partitions) {
    List<PartitionReport> bySize =
        partitions.stream().sorted(Comparator.comparingLong(PartitionReport::entries)).toList();
    partition(bySize.get(0), " (smallest)");
    partition(bySize.get(bySize.size() / 2), " (median)");
    partition(bySize.get(bySize.size() - 1), " (largest)");
    partitions.stream()
        .sorted(Comparator.comparing(PartitionReport::took).reversed())
        .limit(SLOWEST_LISTED)
        .forEach(partition -> partition(partition, " (among the slowest)"));
  }

  private void partition(PartitionReport partition, String remark) {
    row(partition.entries(), "in " + seconds(partition.took()) + "  " + partition.name() + remark);
  }

  private void listing(ListingReport listing) {
    String size =
        counted(listing.pages(), "page")
            + (listing.groups() == 0 ? "" : " in " + counted(listing.groups(), "group"));
    line(
        listing.listing()
            + switch (listing.outcome()) {
              case PUBLISHED -> ": published " + size + " as generation " + listing.generation();
              case UNCHANGED -> ": unchanged, " + size + " in generation " + listing.generation();
              case DRY_RUN -> ": dry run, " + size + ", nothing published";
              case FAILED -> ": failed, nothing published";
            });
    listing.changedSettings().forEach(change -> line("  changed: " + change));
    if (listing.outcome() != Outcome.FAILED) {
      counts(listing);
      Optional.ofNullable(listing.changes()).ifPresent(this::changes);
      bytes(listing);
    }
  }

  private void counts(ListingReport listing) {
    Counts counts = listing.counts();
    row(counts.read(), "read");
    rowIfAny(counts.rejected(), "rejected as unreadable");
    listing.firstRejects().forEach(reject -> line(" ".repeat(NUMBER_WIDTH + 3) + reject));
    rowIfAny(counts.duplicates(), "dropped for a repeated key; kept: " + listing.duplicateRule());
    rowIfAny(counts.filtered(), "filtered out by --where or --require");
    rowIfAny(counts.ungrouped(), "in no group");
    rowIfAny(counts.overLimit(), "over --limit");
    long last = counts.withoutSortValue();
    row(
        counts.kept(),
        last == 0 ? "kept" : "kept, " + number(last) + " last for want of a sort value");
    listing.warnings().forEach(warning -> line("Warning: " + warning));
  }

  private void changes(Replayed changes) {
    row(changes.puts(), noun(changes.puts(), "put", "puts") + " replayed, as the source is behind");
    rowIfAny(changes.hidden(), noun(changes.hidden(), "entry", "entries") + " hidden by removals");
    rowIfAny(
        changes.expired(),
        noun(changes.expired(), "put", "puts")
            + " that the source never got, given up past --rewind");
    rowIfAny(
        changes.unfit(),
        noun(changes.unfit(), "put", "puts") + " left out as unreadable with these options");
  }

  private static String noun(long count, String one, String many) {
    return count == 1 ? one : many;
  }

  private void bytes(ListingReport listing) {
    StoredBytes bytes = listing.bytes();
    if (bytes.compact()) {
      line(
          "  compact: "
              + (listing.outcome() == Outcome.DRY_RUN
                  ? "about " + size(bytes.written())
                  : sizes(bytes.written(), bytes.shared(), bytes.held())));
    }
  }

  private void rowIfAny(long count, String what) {
    if (count > 0) {
      row(count, what);
    }
  }

  private void row(long count, String what) {
    String number = number(count);
    line(" ".repeat(Math.max(1, NUMBER_WIDTH - number.length())) + number + " " + what);
  }

  private void line(String line) {
    text.append(line).append('\n');
  }

  private static String seconds(Duration time) {
    long hundredths = time.toMillis() / 10;
    return hundredths / 100 + "." + hundredths / 10 % 10 + hundredths % 10 + " s";
  }
}
