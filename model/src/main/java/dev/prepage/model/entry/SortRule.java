package dev.prepage.model.entry;

import dev.prepage.model.listing.Field;
import dev.prepage.model.order.Order;
import dev.prepage.model.order.SortKind;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A field that entries are compared by, with the listing's defaults filled in.
 *
 * @param kind null if the values decide
 * @param kindOption followed by a kind, this is how a user says what the values are
 */
record SortRule(
    FieldRole role, Field field, @Nullable SortKind kind, Order order, String kindOption)
    implements Serializable {

  SortRule as(@Nullable SortKind otherKind) {
    return new SortRule(role, field, otherKind, order, kindOption);
  }

  /** Keys and containers are text by nature, so nobody has to say so. */
  boolean expectsText() {
    return kind == SortKind.TEXT
        || field.origin() == Field.Origin.KEY
        || field.origin() == Field.Origin.CONTAINER;
  }
}
