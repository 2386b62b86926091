package dev.prepage.model.entry;

import dev.prepage.model.Limits;
import dev.prepage.model.StoredEntry;
import dev.prepage.model.json.JsonScanner;
import dev.prepage.model.json.MalformedJsonException;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The entry being shaped: its JSON, and what its store says of it. */
final class ScannedEntry {
  private final JsonScanner scanner = new JsonScanner();
  private @Nullable StoredEntry stored;

  void scan(byte[] bytes, int offset, int length) throws BadEntryException {
    stored = null;
    if (length > Limits.ENTRY_BYTES) {
      throw new BadEntryException(Limits.ENTRY_TOO_LARGE);
    }
    try {
      scanner.scan(bytes, offset, length);
    } catch (MalformedJsonException e) {
      throw new BadEntryException(String.valueOf(e.getMessage()));
    }
  }

  int scanLine(byte[] bytes, int offset, int limit) {
    stored = null;
    return scanner.scanLine(bytes, offset, Math.min(limit, offset + Limits.ENTRY_BYTES));
  }

  void scan(StoredEntry entry) throws BadEntryException {
    scan(entry.value(), 0, entry.value().length);
    stored = entry;
  }

  JsonScanner scanner() {
    return scanner;
  }

  List<String> storeKey() {
    return stored == null ? List.of() : stored.key();
  }

  @Nullable Instant modified() {
    return stored == null ? null : stored.modified();
  }

  @Nullable String container() {
    return stored == null ? null : stored.container();
  }
}
