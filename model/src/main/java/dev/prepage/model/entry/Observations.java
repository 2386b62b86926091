package dev.prepage.model.entry;

import dev.prepage.model.PrepageException;
import dev.prepage.model.listing.Field;
import dev.prepage.model.order.Ordering;
import dev.prepage.model.order.SortField;
import dev.prepage.model.order.SortKind;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a listing's entries showed, for the checks that no single entry can fail. Bounded in size.
 */
public final class Observations implements Serializable {
  private static final long serialVersionUID = 1;

  private final SeenFields fields = new SeenFields();
  private final List<KindTally> sortValues = new ArrayList<>();
  private final KindTally latestValues = new KindTally();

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

  /** Adds what another part of the bucket showed. */
  public void add(Observations other) {
    fields.add(other.fields);
    for (int field = 0; field < other.sortValues.size(); field++) {
      sortValues(field).add(other.sortValues(field));
    }
    latestValues.add(other.latestValues);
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
      SortKind kind = judge(sortValues(sort.size()), rule, rules);
      sort.add(new SortField(rule.field().name(), kind, rule.order()));
    }
    latestKind(rules);
    return new Ordering(sort, rules.listing().zone());
  }

  /**
   * How the {@code --latest-by} values compare; null if there are none. Refuses as the verdict
   * does.
   */
  public @Nullable SortKind latestKind(EntryRules rules) {
    SortRule latestBy = rules.latestBy();
    return latestBy == null ? null : judge(latestValues, latestBy, rules);
  }

  private void refuseFieldsNeverSeen(EntryRules rules) {
    List<String> complaints = new ArrayList<>();
    for (EntryRules.Use use : rules.uses()) {
      Field field = use.field();
      if (!field.optional() && fields.neverSaw(field.name())) {
        String hint =
            fields
                .likelyMeant(field.path())
                .map(meant -> "; did you mean " + meant + "?")
                .orElse(".");
        boolean mayBeAbsent = use.role().takesOptional() && use.role() != FieldRole.SORT;
        complaints.add(
            "the "
                + use.role()
                + " field "
                + field.name()
                + " is in no entry"
                + (mayBeAbsent ? " (if that is expected, write '" + field.name() + "?')" : "")
                + hint);
      }
    }
    if (!complaints.isEmpty()) {
      throw PrepageException.refused(String.join(" Also, ", complaints) + " " + fields.describe());
    }
  }

  /** Returns null if there were no values to tell. */
  private static @Nullable SortKind judge(KindTally values, SortRule rule, EntryRules rules) {
    String advice =
        advice(values, rule.expectsText(), rule.kindOption(), rules.options().zone() != null);
    if (advice != null) {
      throw PrepageException.refused(
          "the "
              + rule.role()
              + " field "
              + rule.field().name()
              + " holds "
              + values.describe()
              + ". "
              + advice);
    }
    if (rule.kind() != null) {
      return rule.kind();
    }
    return values.has(SortKind.TEXT)
        ? SortKind.TEXT
        : values.has(SortKind.NUMBER)
            ? SortKind.NUMBER
            : values.has(SortKind.TIME) ? SortKind.TIME : null;
  }

  /** What would settle the order of these values; null if nothing needs to. */
  private static @Nullable String advice(
      KindTally values, boolean textIsExpected, String setting, boolean zoneGiven) {
    boolean times = values.has(SortKind.TIME);
    boolean numbers = values.has(ValueKind.NUMBER);
    boolean text = values.has(ValueKind.TEXT);
    if (values.has(ValueKind.AMBIGUOUS_DATE)) {
      return "Give their pattern, as in --time-format 'dd/MM/yyyy' or --time-format 'MM/dd/yyyy HH:mm', or compare all as text with "
          + setting
          + "text";
    }
    if (text && (times || numbers)) {
      return "Compare all as text with "
          + setting
          + "text, or use "
          + setting
          + (times ? "time" : "number")
          + " and let --max-rejects skip the others"
          + (times
              ? "; if those are times too, give their --time-format"
              : "; a number cannot have a comma, a space or a unit in it");
    }
    if (text && !textIsExpected) {
      return "To compare it byte by byte, use "
          + setting
          + "text; if these are times, give their pattern with --time-format";
    }
    if (times && numbers) {
      return "Name the numbers' unit with --time-format epoch-s, epoch-ms, epoch-us or epoch-ns, or use "
          + setting
          + "time and let --max-rejects skip them";
    }
    if (values.has(ValueKind.TIME_WITH_OFFSET)
        && values.has(ValueKind.TIME_WITHOUT_OFFSET)
        && !zoneGiven) {
      return "Name the zone of those without, as in --zone UTC or --zone Europe/Paris";
    }
    return null;
  }
}
