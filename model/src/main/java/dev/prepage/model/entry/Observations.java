package dev.prepage.model.entry;

import dev.prepage.model.PrepageException;
import dev.prepage.model.listing.Field;
import dev.prepage.model.order.Ordering;
import dev.prepage.model.order.SortField;
import dev.prepage.model.order.SortKind;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a listing's entries showed, for the checks that no single entry can fail. Bounded in size.
 */
public final class Observations implements Serializable {
  private static final long serialVersionUID = 1;

  private final SeenFields fields = new SeenFields();
  private final List<KindTally> sortValues = new ArrayList<>();
  private final KindTally latestValues = new KindTally();
  private final Map<String, EpochTally> epochs = new LinkedHashMap<>();

  /** Starts with nothing observed. */
  public Observations() {}

  SeenFields fields() {
    return fields;
  }

  KindTally sortValues(int field) {
    while (sortValues.size() <= field) {
      sortValues.add(new KindTally());
    }
    return sortValues.get(field);
  }

  KindTally latestValues() {
    return latestValues;
  }

  /** Takes a field as a message names it. */
  EpochTally epochs(String field) {
    return epochs.computeIfAbsent(field, first -> new EpochTally());
  }

  /** Adds what another part of the bucket showed. */
  public void add(Observations other) {
    fields.add(other.fields);
    for (int field = 0; field < other.sortValues.size(); field++) {
      sortValues(field).add(other.sortValues(field));
    }
    latestValues.add(other.latestValues);
    other.epochs.forEach((field, tally) -> epochs(field).add(tally));
  }

  /**
   * Settles the listing's order, once all of its entries have been observed.
   *
   * @throws PrepageException refusing a field that no entry has, or values whose order is a guess
   */
  public Ordering verdict(EntryRules rules) {
    refuseFieldsNeverSeen(rules);
    List<SortField> sort = new ArrayList<>();
    for (SortRule rule : rules.sort()) {
      SortKind kind = new KindVerdict(sortValues(sort.size()), rule, rules).kind();
      sort.add(new SortField(rule.field().name(), kind, rule.order()));
    }
    latestKind(rules);
    epochs.forEach((field, tally) -> tally.refuseTwoUnits(field));
    return new Ordering(sort, rules.listing().zone());
  }

  /** Refuses as the verdict does. */
  public Findings findings(EntryRules rules) {
    return new Findings(
        latestKind(rules),
        fieldsWith(ValueKind.TIME_WITH_OFFSET, rules),
        fieldsWith(ValueKind.TIME_WITHOUT_OFFSET, rules));
  }

  private List<String> fieldsWith(ValueKind kind, EntryRules rules) {
    if (rules.options().zone() != null) {
      return List.of();
    }
    List<String> names = new ArrayList<>();
    for (int i = 0; i < rules.sort().size(); i++) {
      if (sortValues(i).has(kind)) {
        names.add(rules.sort().get(i).field().name());
      }
    }
    SortRule latestBy = rules.latestBy();
    if (latestBy != null && latestValues.has(kind)) {
      names.add(latestBy.field().name());
    }
    return names.stream().distinct().toList();
  }

  private @Nullable SortKind latestKind(EntryRules rules) {
    SortRule latestBy = rules.latestBy();
    return latestBy == null ? null : new KindVerdict(latestValues, latestBy, rules).kind();
  }

  /** What may be a mistake, and is no reason to refuse the listing. */
  public List<String> warnings(EntryRules rules) {
    List<String> warnings = new ArrayList<>();
    for (int i = 0; i < rules.sort().size(); i++) {
      SortRule rule = rules.sort().get(i);
      String field = rule.role().describe(rule.field());
      if (fields.neverSaw(rule.field().name())) {
        warnings.add("no entry has " + field + suggestion(rule.field()).orElse(""));
      }
      if (rule.kind() == null && sortValues(i).hasEpochsInSeveralUnits()) {
        warnings.add(
            field
                + " is sorted as numbers, which look like times in several units; if they are,"
                + " give each unit, as in --time-format epoch-s --time-format epoch-ms");
      }
    }
    epochs.forEach((field, tally) -> tally.warning(field).ifPresent(warnings::add));
    return warnings;
  }

  private void refuseFieldsNeverSeen(EntryRules rules) {
    if (rules.listing().allowsEmpty()
        && rules.options().require().stream().anyMatch(field -> fields.neverSaw(field.name()))) {
      return; // Only other records were read, and the user expects that.
    }
    List<String> complaints = new ArrayList<>();
    for (EntryRules.Use use : rules.uses()) {
      Field field = use.field();
      if (!field.optional() && fields.neverSaw(field.name())) {
        complaints.add(
            use.role().describe(field)
                + " is in no entry"
                + (use.role().takesOptional()
                    ? " (if that is expected, write '" + field.name() + "?')"
                    : "")
                + suggestion(field).orElse("."));
      }
    }
    if (!complaints.isEmpty()) {
      throw PrepageException.refused(String.join(" Also, ", complaints) + " " + fields.describe());
    }
  }

  private Optional<String> suggestion(Field missing) {
    return fields.likelyMeant(missing.path()).map(meant -> "; did you mean " + meant + "?");
  }
}
