package dev.prepage.model.entry;

import dev.prepage.model.json.Decimal;
import dev.prepage.model.order.SortKind;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** How many of a field's values were of each kind, with an example of each. */
final class KindTally implements Serializable {
  private static final long serialVersionUID = 1;
  private static final int OTHER_SIZE = 1;

  private final long[] counts = new long[ValueKind.values().length];
  private final String[] examples = new String[counts.length];
  private final @Nullable String[] causes = new String[counts.length];

  /** A bit for each count of digits. */
  private int sizes;

  @SuppressWarnings("EnumOrdinal") // An EnumMap would box a count for every entry.
  private static int slot(ValueKind kind) {
    return kind.ordinal();
  }

  /** Returns true for the first of its kind, which becomes the example. */
  boolean count(ValueKind kind, FieldValue value) {
    boolean first = counts[slot(kind)]++ == 0;
    if (first) {
      examples[slot(kind)] = value.excerpt();
    }
    return first;
  }

  /** Notes why the example of a kind was not read as a time. */
  void explain(ValueKind kind, String cause) {
    causes[slot(kind)] = cause;
  }

  /** Notes whether a number has the size of a time of our days, and in which unit. */
  void noteSize(Decimal number) {
    long digits = number.exponent();
    if (number.precision() > 0) {
      boolean recent = digits >= 10 && digits <= 19 && digits % 3 == 1 && number.digit(0) == 1;
      sizes |= recent && !number.negative() ? 1 << digits : OTHER_SIZE;
    }
  }

  /** Whether all the numbers look like such times, and not in one unit. */
  boolean hasEpochsInSeveralUnits() {
    return (sizes & OTHER_SIZE) == 0 && Integer.bitCount(sizes) > 1;
  }

  void add(KindTally other) {
    for (int slot = 0; slot < counts.length; slot++) {
      if (counts[slot] == 0) {
        examples[slot] = other.examples[slot];
        causes[slot] = other.causes[slot];
      }
      counts[slot] += other.counts[slot];
    }
    sizes |= other.sizes;
  }

  String example(ValueKind kind) {
    return examples[slot(kind)];
  }

  @Nullable String cause(ValueKind kind) {
    return causes[slot(kind)];
  }

  boolean has(ValueKind kind) {
    return counts[slot(kind)] > 0;
  }

  boolean has(SortKind comparison) {
    for (ValueKind kind : ValueKind.values()) {
      if (kind.comparesAs() == comparison && has(kind)) {
        return true;
      }
    }
    return false;
  }

  /** For example {@code numbers (2 entries, such as 17) and plain text (1 entry: "n/a")}. */
  String describe() {
    List<String> kinds = new ArrayList<>();
    for (ValueKind kind : ValueKind.values()) {
      long count = counts[slot(kind)];
      if (count > 0) {
        String entries =
            count == 1 ? "1 entry:" : String.format(Locale.ROOT, "%,d entries, such as", count);
        kinds.add(kind.plural() + " (" + entries + " " + examples[slot(kind)] + ")");
      }
    }
    return String.join(" and ", kinds);
  }
}
