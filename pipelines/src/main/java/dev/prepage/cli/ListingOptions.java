package dev.prepage.cli;

import dev.prepage.model.PrepageException;
import dev.prepage.model.listing.Listing;
import dev.prepage.model.order.Order;
import dev.prepage.model.order.SortKind;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of one listing, on the command line and in a job file. */
final class ListingOptions {
  private enum SortAs {
    TIME,
    NUMBER,
    TEXT,
    NATURAL,
    BOOLEAN
  }

  @Option(names = "--name", paramLabel = "NAME", description = "The listing to publish.")
  @Nullable String name;

  @Option(
      names = "--sort",
      paramLabel = "F[,F...]",
      description =
          "What to sort by: a.b, /a/b, @modified or @key; later fields break ties. Each is F[?][:KIND][:asc|:desc], where ? lets entries lack F.")
  private List<String> sort = new ArrayList<>();

  @Option(names = "--order", paramLabel = "desc|asc", description = "Default: desc.")
  private @Nullable Order order;

  @Option(
      names = "--sort-as",
      paramLabel = "KIND",
      description = "time, number, text, natural or boolean. Default: what the values are.")
  private @Nullable SortAs sortAs;

  @Option(
      names = "--time-format",
      paramLabel = "FORMAT",
      description =
          "A pattern such as dd/MM/yyyy, or epoch-s, epoch-ms, epoch-us or epoch-ns. Repeatable.")
  private List<String> timeFormats = new ArrayList<>();

  @Option(
      names = "--zone",
      paramLabel = "ZONE",
      description = "For times without an offset, such as Europe/Paris. Default: UTC.")
  private @Nullable String zone;

  @Option(names = "--page-size", paramLabel = "N", description = "Entries a page. Default: 20.")
  private @Nullable Integer pageSize;

  @Option(
      names = "--key",
      paramLabel = "F",
      split = ",",
      description = "What identifies an entry. Default: the store's key.")
  private List<String> key = new ArrayList<>();

  @Option(
      names = "--latest-by",
      paramLabel = "FIELD",
      description = "Of the entries with one key, the greatest by this field stays.")
  private @Nullable String latestBy;

  @Option(
      names = "--group-by",
      paramLabel = "F",
      split = ",",
      description = "Pages for each group. A time may end in :day, :week, :month or :year.")
  private List<String> groupBy = new ArrayList<>();

  @Option(
      names = "--require",
      paramLabel = "F",
      split = ",",
      description = "Only entries in which these fields are there, and neither null nor empty.")
  private List<String> require = new ArrayList<>();

  @Option(
      names = "--where",
      paramLabel = "'F=V'",
      description =
          "Only entries for which this holds; also != < <= > >=. V may be \"text\" or now-7d. Repeatable.")
  private List<String> where = new ArrayList<>();

  @Option(
      names = "--fields",
      paramLabel = "F",
      split = ",",
      description = "What of each value goes into pages. Default: all.")
  private List<String> fields = new ArrayList<>();

  @Option(names = "--limit", paramLabel = "N", description = "Only the first N entries, per group.")
  private @Nullable Long limit;

  @Option(names = "--index", description = "Also store where each key stands, for locate.")
  private boolean index;

  @Option(
      names = "--compact",
      description = "Store compressed blocks that generations share, in far less memory.")
  private boolean compact;

  @Option(
      names = "--rewrite",
      description = "Write everything anew, even if unchanged. Mends damaged keys.")
  private boolean rewrite;

  @Option(
      names = "--live",
      description = "Take put, remove and follow between builds. Implies --compact and --index.")
  private boolean live;

  @Option(
      names = "--rewind",
      paramLabel = "DURATION",
      converter = Durations.OrZero.class,
      description = "With --live: how far the source can be behind the changes (a store: 5m).")
  private @Nullable Duration rewind;

  @Option(
      names = "--max-changes",
      paramLabel = "N",
      description = "With --live: of how many keys it remembers a change (default: 1000000).")
  private @Nullable Long maxChanges;

  @Option(names = "--discard-changes", description = "Forget every put and removal made so far.")
  private boolean discardChanges;

  @Option(
      names = "--max-rejects",
      paramLabel = "N|P%",
      description = "How many unreadable entries to tolerate. Default: 0.")
  private @Nullable String maxRejects;

  @Option(
      names = "--rejects",
      paramLabel = "FILE",
      description = "List each unreadable entry there, with its place and cause.")
  private @Nullable Path rejects;

  @Option(
      names = "--allow-shrink",
      description = "Publish although under half of the current entries are left.")
  private boolean allowShrink;

  @Option(names = "--allow-empty", description = "Publish an empty listing.")
  private boolean allowEmpty;

  @Option(
      names = "--keep",
      paramLabel = "N",
      description = "Earlier generations to keep for rollback. Default: 1.")
  private @Nullable Integer keep;

  /** Refuses a value that is wrong in itself, whatever other options come with it. */
  void checkEachValue() {
    builder(name == null ? "any" : name);
  }

  Listing toListing(String listingName) {
    return builder(listingName).build();
  }

  private Listing.Builder builder(String listingName) {
    Listing.Builder listing = Listing.named(listingName);
    ifGiven(rewind, listing::rewind);
    ifGiven(maxChanges, listing::maxChanges);
    ifGiven(order, listing::order);
    ifGiven(sortAs, kind -> listing.sortAs(SortKind.valueOf(kind.name())));
    timeFormats.forEach(listing::timeFormat);
    ifGiven(zone, id -> listing.zone(zoneOf(id)));
    ifGiven(pageSize, listing::pageSize);
    ifGiven(latestBy, listing::latestBy);
    where.forEach(listing::where);
    ifGiven(limit, listing::limit);
    ifGiven(maxRejects, listing::maxRejects);
    ifGiven(rejects, listing::rejects);
    ifGiven(keep, listing::keep);
    return listing
        .sort(sort.toArray(String[]::new))
        .require(stripped(require))
        .key(stripped(key))
        .groupBy(stripped(groupBy))
        .fields(stripped(fields))
        .index(index)
        .compact(compact)
        .rewrite(rewrite)
        .live(live)
        .discardChanges(discardChanges)
        .allowShrink(allowShrink)
        .allowEmpty(allowEmpty);
  }

  private static <T> void ifGiven(@Nullable T value, Consumer<T> setter) {
    if (value != null) {
      setter.accept(value);
    }
  }

  private static String[] stripped(List<String> names) {
    return names.stream().map(String::strip).toArray(String[]::new);
  }

  private static ZoneId zoneOf(String id) {
    try {
      return ZoneId.of(id);
    } catch (DateTimeException e) {
      throw PrepageException.usage(
          "--zone \"" + id + "\" is unknown: use a name such as Europe/Paris, UTC or +02:00");
    }
  }
}
