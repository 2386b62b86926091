package dev.prepage.model.entry;

import dev.prepage.model.listing.EntryOptions;

/** Decides whether the entry last scanned meets {@code --require} and every {@code --where}. */
final class Filter {
  private final FieldReader[] required;
  private final Comparison[] comparisons;

  Filter(FieldReaders fields) {
    EntryOptions options = fields.rules().options();
    required =
        options.require().stream()
            .map(field -> fields.reader(FieldRole.REQUIRE, field))
            .toArray(FieldReader[]::new);
    comparisons =
        options.where().stream()
            .map(condition -> new Comparison(condition, fields))
            .toArray(Comparison[]::new);
  }

  boolean hasRequiredFields() {
    for (FieldReader field : required) {
      FieldValue value = field.read();
      if (ValueParser.isEmpty(value) || ValueParser.isZeroDate(value)) {
        return false;
      }
    }
    return true;
  }

  /** A condition that cannot be decided rejects the entry only if no other one filters it out. */
  boolean passes() throws BadEntryException {
    if (!hasRequiredFields()) {
      return false;
    }
    BadEntryException undecided = null;
    for (Comparison comparison : comparisons) {
      try {
        if (!comparison.holds()) {
          return false;
        }
      } catch (BadEntryException e) {
        undecided = undecided == null ? e : undecided;
      }
    }
    if (undecided != null) {
      throw undecided;
    }
    return true;
  }
}
