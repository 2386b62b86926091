package dev.prepage.model.order;

import dev.prepage.model.Limits;
import dev.prepage.model.time.CalendarPeriod;
import java.util.Arrays;
import java.util.Optional;

/**
 * A stretch of order keys.
 *
 * @param first no greater than any key in it, and greater than all before
 * @param after greater than any key in it, and no greater than any that follows
 */
@SuppressWarnings("ArrayRecordComponent") // Ranges are never compared.
public record OrderRange(byte[] first, byte[] after) {
  /** More bytes than an order key can start with that are all 0xFF: absent values, then a hash. */
  private static final int PAST_ALL_KEYS = 2 * Limits.SORT_FIELDS;

  /** The keys that start with these bytes. */
  public static OrderRange startingWith(byte[] prefix) {
    int length = prefix.length;
    while (length > 0 && prefix[length - 1] == (byte) 0xFF) {
      length--;
    }
    if (length == 0) {
      byte[] end = new byte[PAST_ALL_KEYS];
      Arrays.fill(end, (byte) 0xFF);
      return new OrderRange(prefix, end);
    }
    byte[] after = Arrays.copyOf(prefix, length);
    after[length - 1]++;
    return new OrderRange(prefix, after);
  }

  /**
   * The entries whose first sort field has a value, or lies in the day, week, month or year that it
   * names. A value of the wrong kind is a usage error.
   */
  public static OrderRange at(Ordering ordering, String value) {
    SortField field = ordering.fields().get(0);
    Optional<CalendarPeriod> named =
        field.assumedKind() == SortKind.TIME
            ? CalendarPeriod.named(value, ordering.zone())
            : Optional.empty();
    if (named.isEmpty()) {
      return startingWith(ordering.boundOf(value));
    }
    byte[] oldest = ordering.boundOf(named.get().first().toString());
    byte[] newest = ordering.boundOf(named.get().last().toString());
    return field.order() == Order.ASC
        ? new OrderRange(oldest, startingWith(newest).after())
        : new OrderRange(newest, startingWith(oldest).after());
  }
}
