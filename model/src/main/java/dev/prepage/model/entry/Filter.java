package dev.prepage.model.entry;

import dev.prepage.model.listing.Condition;
import java.util.List;

/** Decides whether the entry last scanned meets every {@code --where}. */
final class Filter {
  private final Comparison[] comparisons;

  Filter(EntryRules rules, ScannedEntry entry, EntryKey key) {
    List<Condition> conditions = rules.options().where();
    comparisons = new Comparison[conditions.size()];
    for (int i = 0; i < comparisons.length; i++) {
      Condition condition = conditions.get(i);
      comparisons[i] =
          new Comparison(
              condition, new FieldReader(FieldRole.WHERE, condition.field(), entry, key), rules);
    }
  }

  /** A condition that cannot be decided rejects the entry only if no other one filters it out. */
  boolean passes() throws BadEntryException {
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
