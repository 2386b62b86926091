package dev.prepage.model.entry;

import dev.prepage.model.listing.Field;

/** Gives each of a listing's rules the means to read its field in the entry last scanned. */
record FieldReaders(EntryRules rules, ScannedEntry entry, EntryKey key, Observations observations) {

  FieldReader reader(FieldRole role, Field field) {
    return new FieldReader(role, field, entry, key);
  }

  /** With a single epoch unit, the times that it reads are watched for signs of another. */
  ValueParser parser(FieldRole role, Field field) {
    var times = rules.timeReader();
    return new ValueParser(
        times, times.epochUnits() == 1 ? observations.epochs(role.describe(field)) : null);
  }
}
