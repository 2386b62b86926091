package dev.prepage.model.listing;

import dev.prepage.model.order.Order;
import dev.prepage.model.order.SortKind;
import dev.prepage.model.time.CalendarUnit;
import java.io.Serializable;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The options of a listing that apply to each entry on its own. Null or empty means not given. */
public record EntryOptions(
    List<SortOption> sort,
    Order order,
    @Nullable SortKind sortAs,
    List<String> timeFormats,
    @Nullable ZoneId zone,
    List<Field> key,
    @Nullable SuffixedField<SortKind> latestBy,
    List<SuffixedField<CalendarUnit>> groupBy,
    List<Field> require,
    List<Condition> where,
    List<Field> fields)
    implements Serializable {

  public static EntryOptions of(Listing listing) {
    return listing.entryOptions();
  }
}
