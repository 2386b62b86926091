package dev.prepage.model.entry;

import dev.prepage.model.Bytes;
import dev.prepage.model.PrepageException;
import dev.prepage.model.listing.Field;
import dev.prepage.model.order.OrderKeys;
import java.util.List;

/** Finds entries' keys by the rules of {@code --key}, outside any listing. For one thread. */
public final class KeyReader {
  private final ScannedEntry entry = new ScannedEntry();
  private final Bytes encoded = new Bytes();
  private final EntryKey key;

  public KeyReader(List<String> fieldNames) {
    List<Field> fields = fieldNames.stream().map(Field::required).toList();
    for (Field field : fields) {
      if (field.origin() != Field.Origin.VALUE) {
        throw PrepageException.usage("--key " + field + ": name a field of the entries");
      }
    }
    key = new EntryKey(fields, fields.size(), entry);
  }

  /** One text for each field. */
  public List<String> keyOf(byte[] bytes, int offset, int length) throws BadEntryException {
    entry.scan(bytes, offset, length);
    key.read(encoded.clear());
    return OrderKeys.parts(encoded.array(), 0, encoded.length());
  }
}
