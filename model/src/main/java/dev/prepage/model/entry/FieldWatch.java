package dev.prepage.model.entry;

import dev.prepage.model.json.JsonScanner;
import dev.prepage.model.json.WantedField;
import dev.prepage.model.listing.Field;
import java.util.ArrayList;
import java.util.List;

/**
 * Watches for the fields that some entry should have. Once all have turned up, it costs nothing.
 */
final class FieldWatch {
  private static final int FIRST_SAMPLES = 16;
  private static final int SAMPLE_INTERVAL = 4096;

  private record Awaited(String name, WantedField field) {}

  private final JsonScanner scanner;
  private final SeenFields seen;
  private final List<Awaited> awaited = new ArrayList<>();
  private long entries;

  FieldWatch(EntryRules rules, JsonScanner scanner, SeenFields seen) {
    this.scanner = scanner;
    this.seen = seen;
    for (EntryRules.Use use : rules.uses()) {
      Field field = use.field();
      if (field.origin() != Field.Origin.VALUE) {
        seen.noteFound(field.name());
      } else if (!field.optional() || use.role() == FieldRole.SORT) {
        awaited.add(new Awaited(field.name(), scanner.want(field.path())));
      }
    }
  }

  void observe() {
    if (!awaited.isEmpty()) {
      lookForAwaited();
    }
  }

  private void lookForAwaited() {
    seen.noteEntry();
    for (int i = awaited.size() - 1; i >= 0; i--) {
      if (awaited.get(i).field().present()) {
        seen.noteFound(awaited.remove(i).name());
      }
    }
    entries++;
    if (!awaited.isEmpty() && (entries <= FIRST_SAMPLES || entries % SAMPLE_INTERVAL == 0)) {
      seen.sample(scanner.json(), scanner.start(), scanner.end());
    }
  }
}
