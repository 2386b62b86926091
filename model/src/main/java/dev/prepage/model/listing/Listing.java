package dev.prepage.model.listing;

import dev.prepage.model.Limits;
import dev.prepage.model.Names;
import dev.prepage.model.PrepageException;
import dev.prepage.model.order.Order;
import dev.prepage.model.order.SortKind;
import dev.prepage.model.time.CalendarUnit;
import dev.prepage.model.time.EpochUnit;
import dev.prepage.model.time.TimePattern;
import java.io.Serializable;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * A named ordering of a bucket, and the checks that its builds must pass. Immutable.
 *
 * <pre>{@code Listing.named("news").sort("updated_at").key("id").pageSize(50).build()}</pre>
 */
public final class Listing implements Serializable {
  private static final long serialVersionUID = 1;

  private final String name;
  private final EntryOptions entryOptions;
  private final int pageSize;
  private final @Nullable Long limit;
  private final boolean indexed;
  private final RejectAllowance maxRejects;
  private final @Nullable String rejects;
  private final boolean allowsShrink;
  private final boolean allowsEmpty;
  private final int keep;
  private final boolean compact;
  private final boolean rewrites;
  private final boolean live;
  private final @Nullable Duration rewind;
  private final long maxChanges;
  private final boolean discardsChanges;

  private Listing(Builder builder) {
    name = builder.name;
    entryOptions =
        new EntryOptions(
            builder.sort,
            builder.order,
            builder.sortAs,
            List.copyOf(builder.timeFormats),
            builder.zone,
            builder.key,
            builder.latestBy,
            builder.groupBy,
            builder.required,
            List.copyOf(builder.where),
            builder.fields);
    pageSize = builder.pageSize;
    limit = builder.limit;
    indexed = builder.indexed || builder.live;
    maxRejects = builder.maxRejects;
    rejects = builder.rejects;
    allowsShrink = builder.allowsShrink;
    allowsEmpty = builder.allowsEmpty;
    keep = builder.keep;
    compact = builder.compact || builder.live;
    rewrites = builder.rewrites;
    live = builder.live;
    rewind = builder.rewind;
    maxChanges = builder.maxChanges;
    discardsChanges = builder.discardsChanges;
  }

  /** Starts a listing whose options all have their defaults. */
  public static Builder named(String name) {
    return new Builder(Names.checkListing(name));
  }

  public String name() {
    return name;
  }

  EntryOptions entryOptions() {
    return entryOptions;
  }

  public int pageSize() {
    return pageSize;
  }

  /** The direction of the sort fields that do not give their own. */
  public Order order() {
    return entryOptions.order();
  }

  /** UTC unless another was set. */
  public ZoneId zone() {
    ZoneId zone = entryOptions.zone();
    return zone == null ? ZoneOffset.UTC : zone;
  }

  /** The group fields as they were written; empty if the listing is not grouped. */
  public List<String> groupBy() {
    return entryOptions.groupBy().stream().map(SuffixedField::toString).toList();
  }

  public OptionalLong limit() {
    return limit == null ? OptionalLong.empty() : OptionalLong.of(limit);
  }

  public boolean indexed() {
    return indexed;
  }

  public RejectAllowance maxRejects() {
    return maxRejects;
  }

  public Optional<Path> rejects() {
    return rejects == null ? Optional.empty() : Optional.of(Path.of(rejects));
  }

  public boolean allowsShrink() {
    return allowsShrink;
  }

  public boolean allowsEmpty() {
    return allowsEmpty;
  }

  public int keep() {
    return keep;
  }

  public boolean compact() {
    return compact;
  }

  public boolean rewrites() {
    return rewrites;
  }

  public boolean live() {
    return live;
  }

  public Optional<Duration> rewind() {
    return Optional.ofNullable(rewind);
  }

  public long maxChanges() {
    return maxChanges;
  }

  public boolean discardsChanges() {
    return discardsChanges;
  }

  /**
   * Has one method for each option of {@code prepage build}, which throws a usage {@link
   * PrepageException} for a bad value. {@link #where} and {@link #timeFormat} add to their earlier
   * calls; the others replace them.
   */
  public static final class Builder {
    private final String name;
    private final List<String> timeFormats = new ArrayList<>();
    private final List<Condition> where = new ArrayList<>();
    private List<SortOption> sort = List.of();
    private List<Field> required = List.of();
    private Order order = Order.DESC;
    private @Nullable SortKind sortAs;
    private @Nullable ZoneId zone;
    private List<Field> key = List.of();
    private @Nullable SuffixedField<SortKind> latestBy;
    private List<SuffixedField<CalendarUnit>> groupBy = List.of();
    private List<Field> fields = List.of();
    private int pageSize = 20;
    private @Nullable Long limit;
    private boolean indexed;
    private RejectAllowance maxRejects = RejectAllowance.NONE;
    private @Nullable String rejects;
    private boolean allowsShrink;
    private boolean allowsEmpty;
    private int keep = 1;
    private boolean compact;
    private boolean rewrites;
    private boolean live;
    private @Nullable Duration rewind;
    private long maxChanges = 1_000_000;
    private boolean discardsChanges;

    private Builder(String name) {
      this.name = name;
    }

    /**
     * Names the fields to sort by, as separate arguments or with commas; later ones break ties.
     * Each is {@code F[?][:kind][:asc|:desc]}, where F is {@code a.b}, {@code /a/b}, {@code
     * @modified}, {@code @key} or {@code @container}. Without the {@code ?}, an entry that lacks F
     * is unreadable.
     */
    public Builder sort(String... fields) {
      List<SortOption> all =
          Arrays.stream(fields).flatMap(text -> SortOption.parseAll(text).stream()).toList();
      check(
          all.size() <= Limits.SORT_FIELDS,
          "--sort takes at most " + Limits.SORT_FIELDS + " fields");
      sort = all;
      return this;
    }

    /** The direction of the sort fields that do not give their own. */
    public Builder order(Order order) {
      this.order = order;
      return this;
    }

    /** The kind of the sort fields that do not give their own, where the values leave doubt. */
    public Builder sortAs(SortKind kind) {
      check(
          kind != SortKind.KEY,
          "--sort-as takes time, number, text, natural or boolean; to sort by key, use --sort @key");
      sortAs = kind;
      return this;
    }

    /** Adds a {@code DateTimeFormatter} pattern, or an epoch unit such as {@code epoch-ms}. */
    public Builder timeFormat(String format) {
      if (EpochUnit.named(format) == null) {
        TimePattern.check(format);
      }
      timeFormats.add(format);
      return this;
    }

    /** Sets the zone of times that have no offset, and of groups by period. */
    public Builder zone(ZoneId zone) {
      this.zone = zone;
      return this;
    }

    public Builder pageSize(int entries) {
      check(
          entries >= 1 && entries <= Limits.PAGE_ENTRIES,
          "--page-size must be from 1 to " + Limits.PAGE_ENTRIES + ", not " + entries);
      pageSize = entries;
      return this;
    }

    /** Names the fields that identify an entry, in place of the store's key. */
    public Builder key(String... fields) {
      List<Field> parts = Arrays.stream(fields).map(Field::required).toList();
      check(
          parts.stream().noneMatch(part -> part.origin() == Field.Origin.KEY),
          "--key cannot name @key: leave --key out to use the store's key");
      key = parts;
      return this;
    }

    /**
     * Of the entries with one key, keeps the greatest by this field, which may end in {@code
     * :text}.
     */
    public Builder latestBy(String field) {
      latestBy =
          SuffixedField.parse(
              field, List.of(SortKind.TIME, SortKind.NUMBER, SortKind.TEXT, SortKind.NATURAL));
      return this;
    }

    /**
     * Gives each group its own pages. A field may end in {@code :day}, {@code :week}, {@code
     * :month} or {@code :year}.
     */
    public Builder groupBy(String... fields) {
      List<CalendarUnit> units = List.of(CalendarUnit.values());
      groupBy = Arrays.stream(fields).map(field -> SuffixedField.parse(field, units)).toList();
      return this;
    }

    /** Leaves out the entries in which one of these fields is absent, null or empty. */
    public Builder require(String... fields) {
      required = Arrays.stream(fields).map(Field::required).toList();
      return this;
    }

    /**
     * Adds a condition such as {@code status=published}, {@code zip="007"} or {@code at>now-7d}.
     */
    public Builder where(String condition) {
      where.add(Condition.parse(condition));
      return this;
    }

    /**
     * Publishes only these fields of each value. One that all entries may lack ends in {@code ?}.
     */
    public Builder fields(String... fields) {
      List<Field> published = Arrays.stream(fields).map(Field::maybeOptional).toList();
      for (Field field : published) {
        check(
            field.origin() == Field.Origin.VALUE,
            "--fields selects parts of the value, and " + field.name() + " is not one");
      }
      this.fields = published;
      return this;
    }

    /** Keeps only the first entries of the listing, or of each group. */
    public Builder limit(long entries) {
      check(entries >= 1, "--limit must be at least 1, not " + entries);
      limit = entries;
      return this;
    }

    /** Also stores where each key stands. */
    public Builder index(boolean indexed) {
      this.indexed = indexed;
      return this;
    }

    /** Tolerates this many unreadable entries: {@code 10} or {@code 0.5%}. */
    public Builder maxRejects(String allowance) {
      maxRejects = RejectAllowance.parse(allowance);
      return this;
    }

    /** Lists each unreadable entry in this file. */
    public Builder rejects(Path file) {
      rejects = file.toString();
      return this;
    }

    /** Publishes although there are under half as many entries as in the current generation. */
    public Builder allowShrink(boolean allowed) {
      allowsShrink = allowed;
      return this;
    }

    public Builder allowEmpty(boolean allowed) {
      allowsEmpty = allowed;
      return this;
    }

    /** Keeps this many earlier generations to roll back to. */
    public Builder keep(int generations) {
      check(generations >= 0, "--keep must be at least 0, not " + generations);
      keep = generations;
      return this;
    }

    /** Stores compressed blocks that generations share, which only Prepage's readers can read. */
    public Builder compact(boolean compact) {
      this.compact = compact;
      return this;
    }

    /** Writes every page or block anew, even if nothing has changed. This mends damaged ones. */
    public Builder rewrite(boolean rewrite) {
      rewrites = rewrite;
      return this;
    }

    /** Takes puts and removals between builds. Such a listing is compact, and has an index. */
    public Builder live(boolean live) {
      this.live = live;
      return this;
    }

    /** Says how far the source of a live listing can be behind its changes. */
    public Builder rewind(Duration behind) {
      check(!behind.isNegative(), "--rewind cannot be negative");
      rewind = behind;
      return this;
    }

    /** Refuses puts of further keys once a live listing remembers changes of this many. */
    public Builder maxChanges(long keys) {
      check(keys >= 1, "--max-changes must be at least 1, not " + keys);
      maxChanges = keys;
      return this;
    }

    /** Forgets every put and removal when the build publishes. */
    public Builder discardChanges(boolean discard) {
      discardsChanges = discard;
      return this;
    }

    public Listing build() {
      check(
          !live || limit == null,
          "--live cannot be combined with --limit: a removal would need an entry that was cut off");
      return new Listing(this);
    }

    private static void check(boolean condition, String message) {
      if (!condition) {
        throw PrepageException.usage(message);
      }
    }
  }
}
