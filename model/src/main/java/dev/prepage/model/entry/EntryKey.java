package dev.prepage.model.entry;

import dev.prepage.model.Bytes;
import dev.prepage.model.Limits;
import dev.prepage.model.json.JsonScanner;
import dev.prepage.model.listing.Field;
import dev.prepage.model.order.OrderKeys;
import dev.prepage.model.page.Item;
import java.util.List;

/** What identifies the entry last scanned: its {@code --key} fields, or else the store's key. */
final class EntryKey {
  private final ScannedEntry entry;
  private final FieldReader[] fields;
  private final FieldValue[] parts;

  /** Without fields, the key is the store's, of that many parts. */
  EntryKey(List<Field> named, int keyParts, ScannedEntry entry) {
    this.entry = entry;
    fields = new FieldReader[named.size()];
    for (int i = 0; i < fields.length; i++) {
      fields[i] = new FieldReader(FieldRole.KEY, named.get(i), entry, null);
    }
    parts = new FieldValue[keyParts];
    for (int i = 0; i < parts.length; i++) {
      parts[i] = new FieldValue();
    }
  }

  /** Finds the key, and writes its encoded parts to an empty buffer. */
  void read(Bytes to) throws BadEntryException {
    if (fields.length == 0 && parts.length > 0 && entry.storeKey().size() != parts.length) {
      throw new BadEntryException(
          "the entry's key has "
              + entry.storeKey().size()
              + " parts, but the source's keys have "
              + parts.length);
    }
    for (int i = 0; i < parts.length; i++) {
      FieldValue part =
          fields.length == 0 ? parts[i].setText(entry.storeKey().get(i)) : partOf(fields[i]);
      parts[i] = part;
      OrderKeys.appendPart(to, part.bytes(), part.start(), part.end());
    }
    checkLength(to.length() - parts.length, "key");
  }

  private FieldValue partOf(FieldReader field) throws BadEntryException {
    FieldValue part = field.read();
    if (part.isMissing()) {
      throw field.reject(
          part.type() == FieldValue.Type.NULL ? "is null" : "is missing. " + fieldsOfEntry());
    }
    field.checkText(part);
    return part;
  }

  /** A mistyped {@code --key} rejects the first entry, so its cause has to show the right names. */
  private String fieldsOfEntry() {
    JsonScanner scanner = entry.scanner();
    SeenFields seen = new SeenFields();
    seen.sample(scanner.json(), scanner.start(), scanner.end());
    return seen.describe();
  }

  /** Rejects a key, a group or a sort value whose parts together are past the limit. */
  static void checkLength(int bytes, String what) throws BadEntryException {
    if (bytes > Limits.KEY_BYTES) {
      throw new BadEntryException(
          "the entry's " + what + " is longer than the limit of " + Limits.KEY_BYTES + " bytes");
    }
  }

  /** The value of {@code @key}, where the key is not composite. */
  FieldValue onlyPart() {
    return parts[0];
  }

  void writeTo(Item.Writer item) {
    for (int i = 0; i < parts.length; i++) {
      parts[i].appendQuoted(item.keyPart(i));
    }
  }
}
