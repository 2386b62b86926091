package dev.prepage.load;

import dev.prepage.model.Names;
import dev.prepage.model.entry.BadEntryException;
import dev.prepage.model.entry.KeyReader;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The key under which an entry is stored. For one thread. */
final class LoadKeys {
  private final @Nullable KeyReader fields;

  LoadKeys(List<String> keyFields) {
    fields = keyFields.isEmpty() ? null : new KeyReader(keyFields);
  }

  /** That of the key fields, else the name that the input gives the entry, else empty. */
  String keyOf(@Nullable String name, byte[] bytes, int offset, int length)
      throws BadEntryException {
    if (fields == null) {
      return Objects.requireNonNullElse(name, "");
    }
    List<String> parts = fields.keyOf(bytes, offset, length);
    return parts.size() == 1 ? parts.get(0) : Names.join(parts);
  }
}
