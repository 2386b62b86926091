package dev.prepage.model.entry;

import dev.prepage.model.EntryTraits;
import dev.prepage.model.PrepageException;
import dev.prepage.model.json.JsonText;
import dev.prepage.model.listing.Condition;
import dev.prepage.model.listing.EntryOptions;
import dev.prepage.model.listing.Field;
import dev.prepage.model.listing.Listing;
import dev.prepage.model.listing.SortOption;
import dev.prepage.model.listing.SuffixedField;
import dev.prepage.model.order.Ordering;
import dev.prepage.model.order.SortKind;
import dev.prepage.model.time.Moment;
import dev.prepage.model.time.TimeForm;
import dev.prepage.model.time.TimeReader;
import java.io.Serializable;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A listing's options, checked against what its source's entries have. */
public final class EntryRules implements Serializable {
  private static final long serialVersionUID = 1;

  /** A field, and what the listing uses it for. */
  record Use(FieldRole role, Field field) {}

  private final Listing listing;
  private final EntryTraits traits;
  private final Instant now;
  private final List<SortRule> sort;
  private final @Nullable SortRule latestBy;
  private final @Nullable Findings findings;

  /**
   * Throws a usage {@link PrepageException} if the options do not suit each other or the source.
   *
   * @param now what {@code now} means in {@code --where}, on every worker
   */
  public EntryRules(Listing listing, EntryTraits traits, Instant now) {
    this.listing = listing;
    this.traits = traits;
    this.now = now;
    this.sort = sortRules();
    SuffixedField<SortKind> latest = options().latestBy();
    this.latestBy = latest == null ? null : SortRule.ofLatestBy(latest, sort);
    this.findings = null;
    checkKeyedOptions();
    for (Use use : uses()) {
      checkSourceHas(use);
    }
    for (Condition condition : options().where()) {
      checkOperand(condition);
    }
  }

  private EntryRules(EntryRules rules, List<SortRule> settledSort, Findings findings, Instant now) {
    listing = rules.listing;
    traits = rules.traits;
    this.now = now;
    sort = settledSort;
    latestBy = rules.latestBy == null ? null : rules.latestBy.settledAs(findings.latestKind());
    this.findings = findings;
  }

  /**
   * The rules for single entries that join a generation of this listing. An entry is rejected if a
   * sort value is not of the kind that the generation has, or leaves its place in doubt.
   */
  public EntryRules settledBy(Ordering ordering, Findings findings) {
    List<SortRule> settledSort = new ArrayList<>();
    for (int i = 0; i < sort.size(); i++) {
      settledSort.add(sort.get(i).settledAs(ordering.fields().get(i).kind()));
    }
    return new EntryRules(this, settledSort, findings, now);
  }

  /** These settled rules, with another meaning of {@code now}. */
  EntryRules at(Instant time) {
    return new EntryRules(this, sort, Objects.requireNonNull(findings), time);
  }

  private List<SortRule> sortRules() {
    List<SortOption> fields = options().sort();
    if (fields.isEmpty()) {
      if (traits.defaultSort() == null) {
        throw PrepageException.usage(
            "this source has no order of its own: name the field to sort by with --sort FIELD");
      }
      fields = List.of(new SortOption(new Field(traits.defaultSort(), true), null, null));
    }
    return fields.stream().map(field -> SortRule.of(field, options(), keyParts())).toList();
  }

  private void checkKeyedOptions() {
    if (keyParts() == 0 && listing.live()) {
      throw needsKeys("--live");
    }
    if (keyParts() == 0 && (listing.indexed() || options().latestBy() != null)) {
      throw needsKeys(listing.indexed() ? "--index" : "--latest-by");
    }
  }

  private void checkSourceHas(Use use) {
    Field.Origin origin = use.field().origin();
    String named = use.role() + " " + use.field().name();
    if (origin == Field.Origin.KEY && keyParts() == 0) {
      throw needsKeys(named);
    }
    if (origin == Field.Origin.KEY && keyParts() > 1 && use.role() != FieldRole.SORT) {
      throw PrepageException.usage(named + ": the key is composite, so name one of its fields");
    }
    if (origin == Field.Origin.MODIFIED && !traits.modified()) {
      throw PrepageException.usage(
          named + ": this source keeps no last-modified time, so name a field of the entries");
    }
    if (origin == Field.Origin.CONTAINER && !traits.container()) {
      throw PrepageException.usage(
          named + ": this source has no containers, so name a field of the entries");
    }
  }

  private static PrepageException needsKeys(String option) {
    return PrepageException.usage(
        option + " needs entries with keys: name the field that identifies one with --key FIELD");
  }

  private void checkOperand(Condition condition) {
    if (condition.operand().quoted() || !condition.operator().orders()) {
      return;
    }
    TimeReader times = timeReader();
    TimeForm form = times.read(condition.operand().text(), new Moment());
    if (form.isInDoubt()) {
      throw PrepageException.usage(
          "--where %s has a time %s; or write it as 2021-03-04T05:06:07Z"
              .formatted(
                  JsonText.excerpt(condition.toString()), TimeAdvice.of(form, false, times)));
    }
  }

  public Listing listing() {
    return listing;
  }

  /** The sort field that is surest to be in an entry. */
  public String mainSortField() {
    List<Field> fields = sort.stream().map(SortRule::field).toList();
    return fields.stream()
        .filter(field -> !field.optional())
        .findFirst()
        .orElse(fields.get(0))
        .name();
  }

  /** The fields that make up an entry's key; empty if it is the store's. */
  public List<String> keyFields() {
    return options().key().stream().map(Field::name).toList();
  }

  /** How many parts an entry's key has; 0 if entries have none. */
  public int keyParts() {
    return options().key().isEmpty() ? traits.keyParts() : options().key().size();
  }

  /** Which of the entries with one key stays, as a phrase such as "the last in the input". */
  public String duplicateRule() {
    if (latestBy != null) {
      return "the greatest by " + latestBy.field().name();
    }
    if (traits.modified()) {
      return "the last modified";
    }
    return replacesStoreKey() ? "the last by the store's own key" : "the last in the input";
  }

  EntryOptions options() {
    return EntryOptions.of(listing);
  }

  public EntryTraits traits() {
    return traits;
  }

  Instant now() {
    return now;
  }

  /** Null unless the rules are settled. */
  @Nullable Findings findings() {
    return findings;
  }

  List<SortRule> sort() {
    return sort;
  }

  boolean replacesStoreKey() {
    return traits.keyParts() > 0 && !options().key().isEmpty();
  }

  @Nullable SortRule latestBy() {
    return latestBy;
  }

  /** Whether entries are compared by this field, and its numbers then count as times. */
  boolean comparesEpochsOf(Field field) {
    return Stream.concat(sort.stream(), Stream.ofNullable(latestBy))
        .anyMatch(
            rule ->
                rule.field().sameAs(field)
                    && (rule.kind() == null || rule.kind() == SortKind.TIME));
  }

  TimeReader timeReader() {
    return new TimeReader(options().timeFormats(), listing.zone());
  }

  /** The outermost members that the listing uses; empty if it publishes whole entries. */
  public Optional<Set<String>> usedMembers() {
    return options().fields().isEmpty()
        ? Optional.empty()
        : Optional.of(
            uses().stream()
                .map(use -> use.field().path().steps().get(0))
                .collect(Collectors.toSet()));
  }

  /** Every field that an option names. */
  List<Use> uses() {
    List<Use> uses = new ArrayList<>();
    for (SortRule rule : sort) {
      uses.add(new Use(FieldRole.SORT, rule.field()));
    }
    for (Field part : options().key()) {
      uses.add(new Use(FieldRole.KEY, part));
    }
    if (latestBy != null) {
      uses.add(new Use(FieldRole.LATEST_BY, latestBy.field()));
    }
    for (SuffixedField<?> group : options().groupBy()) {
      uses.add(new Use(FieldRole.GROUP_BY, group.field()));
    }
    for (Condition condition : options().where()) {
      uses.add(new Use(FieldRole.WHERE, condition.field()));
    }
    for (Field field : options().require()) {
      uses.add(new Use(FieldRole.REQUIRE, field));
    }
    for (Field field : options().fields()) {
      uses.add(new Use(FieldRole.PUBLISHED, field));
    }
    return uses;
  }
}
