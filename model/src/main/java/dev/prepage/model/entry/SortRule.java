package dev.prepage.model.entry;

import dev.prepage.model.PrepageException;
import dev.prepage.model.listing.EntryOptions;
import dev.prepage.model.listing.Field;
import dev.prepage.model.listing.SortOption;
import dev.prepage.model.listing.SuffixedField;
import dev.prepage.model.order.Order;
import dev.prepage.model.order.SortKind;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A field that entries are compared by, with the listing's defaults filled in.
 *
 * @param kind null if the values decide
 * @param mayBeBoolean whether {@code true} and {@code false} are booleans, whatever the kind
 * @param kindOption followed by a kind, this is how a user says what the values are
 */
record SortRule(
    FieldRole role,
    Field field,
    @Nullable SortKind kind,
    boolean mayBeBoolean,
    Order order,
    String kindOption)
    implements Serializable {

  /** With several fields, {@code --sort-as} is not meant for one such as {@code pinned}. */
  static SortRule of(SortOption option, EntryOptions options, int keyParts) {
    Field field = option.field();
    boolean several = options.sort().size() > 1;
    boolean declared = option.kind() != null || (!several && options.sortAs() != null);
    SortKind kind = option.kind() != null ? option.kind() : options.sortAs();
    if (field.origin() == Field.Origin.KEY && keyParts > 1) {
      if (declared && kind != SortKind.TEXT) {
        throw PrepageException.usage(
            "a composite key sorts part by part, as text: leave out its kind and --sort-as, or sort by its fields");
      }
      kind = SortKind.KEY;
    }
    return new SortRule(
        FieldRole.SORT,
        field,
        kind,
        !declared && field.origin() == Field.Origin.VALUE,
        option.order() != null ? option.order() : options.order(),
        several || option.kind() != null ? "--sort " + field + ":" : "--sort-as ");
  }

  /** It compares by its suffix, or else as a sort field does if it is that field. */
  static SortRule ofLatestBy(SuffixedField<SortKind> latestBy, List<SortRule> sort) {
    Field field = latestBy.field();
    SortKind kind = latestBy.suffix();
    for (SortRule rule : sort) {
      kind = kind == null && rule.field().sameAs(field) ? rule.kind() : kind;
    }
    String kindOption = "--latest-by " + field.name() + ":";
    return new SortRule(FieldRole.LATEST_BY, field, kind, false, Order.ASC, kindOption);
  }

  /** An optional field can have the default's kind merely because no entry has it yet. */
  SortRule settledAs(@Nullable SortKind found) {
    boolean open = found == null || (found == kind && field.optional());
    return new SortRule(role, field, found, mayBeBoolean && open, order, kindOption);
  }

  /** Keys and containers are text by nature, so nobody has to say so. */
  boolean expectsText() {
    return (kind != null && kind.isTextual())
        || field.origin() == Field.Origin.KEY
        || field.origin() == Field.Origin.CONTAINER;
  }
}
