package dev.prepage.model.entry;

import dev.prepage.model.Limits;
import dev.prepage.model.json.JsonScanner;
import dev.prepage.model.json.WantedField;
import dev.prepage.model.listing.Field;
import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Gives the value that an option's field has in the entry last scanned. */
final class FieldReader {
  private final FieldRole role;
  private final Field field;
  private final Field.Origin origin;
  private final ScannedEntry entry;
  private final @Nullable WantedField wanted;
  private final @Nullable EntryKey key;
  private final FieldValue value = new FieldValue();

  /** The key is what {@code @key} reads; it is null for the fields that make the key up. */
  FieldReader(FieldRole role, Field field, ScannedEntry entry, @Nullable EntryKey key) {
    this.role = role;
    this.field = field;
    this.origin = field.origin();
    this.entry = entry;
    this.wanted = origin == Field.Origin.VALUE ? entry.scanner().want(field.path()) : null;
    this.key = key;
  }

  FieldValue read() {
    if (wanted != null) {
      JsonScanner scanner = entry.scanner();
      if (!wanted.present()) {
        return value.setAbsent();
      }
      return wanted.isPlainString()
          ? value.setPlainString(scanner.json(), scanner.start(wanted), scanner.end(wanted))
          : value.setJson(scanner.json(), scanner.start(wanted), scanner.end(wanted));
    }
    if (origin == Field.Origin.KEY) {
      return Objects.requireNonNull(key).onlyPart();
    }
    if (origin == Field.Origin.CONTAINER) {
      String container = entry.container();
      return container == null ? value.setAbsent() : value.setText(container);
    }
    Instant modified = entry.modified();
    if (modified == null) {
      return value.setAbsent();
    }
    value.setTime().set(modified);
    return value;
  }

  /** Rejects the entry unless this value of the field can stand as text in a key or an order. */
  void checkText(FieldValue text) throws BadEntryException {
    if (text.isContainer()) {
      rejectIfDateInParts(text);
      throw reject(text, "which is not one value; name a field inside it");
    }
    if (text.length() > Limits.KEY_BYTES) {
      throw reject(text, "which is longer than the limit of " + Limits.KEY_BYTES + " bytes");
    }
    if (!text.hasWholeCharacters()) {
      throw reject(text, "which holds half of a surrogate pair");
    }
  }

  void rejectIfDateInParts(FieldValue found) throws BadEntryException {
    if (TimeAdvice.isDateInParts(found)) {
      throw reject(found, TimeAdvice.DATE_IN_PARTS);
    }
  }

  BadEntryException reject(FieldValue found, String why) {
    return reject("is " + found.excerpt() + ", " + why);
  }

  BadEntryException reject(String why) {
    return new BadEntryException(role.describe(field) + " " + why);
  }
}
