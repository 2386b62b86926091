package dev.prepage.reader;

import dev.prepage.model.page.Item;
import dev.prepage.store.layout.Snapshot;
import java.util.List;

/** What one generation has for a list of keys. Immutable. */
public final class Locations {
  private final Snapshot snapshot;
  private final List<Location> found;
  private final List<List<String>> missing;

  Locations(Snapshot snapshot, List<Location> found, List<List<String>> missing) {
    this.snapshot = snapshot;
    this.found = List.copyOf(found);
    this.missing = List.copyOf(missing);
  }

  public String generation() {
    return snapshot.meta().generation();
  }

  /** See {@link ListingReader#version}. */
  public String version() {
    return snapshot.version();
  }

  /** In the order asked for, each entry once. */
  public List<Location> found() {
    return found;
  }

  /** The keys that no listed entry has. */
  public List<List<String>> missing() {
    return missing;
  }

  /** Throws a {@link ReadException} that names the first missing key, if there is one. */
  public void checkAllFound() {
    if (!missing.isEmpty()) {
      throw new ReadException(
          ReadException.Reason.NO_SUCH_KEY,
          "%s has no entry with the key %s%s"
              .formatted(
                  Wording.listing(snapshot.meta().listing()),
                  Item.keyText(missing.get(0)),
                  missing.size() == 1
                      ? ""
                      : ", nor with " + (missing.size() - 1) + " more of those asked for"));
    }
  }

  /** These locations as one JSON document, in UTF-8. */
  public byte[] bytes() {
    return Answers.document(
        snapshot.meta(),
        json -> {
          json.writeArrayFieldStart("entries");
          for (Location location : found) {
            json.writeStartObject();
            location.writeMembers(json);
            json.writeEndObject();
          }
          json.writeEndArray();
          json.writeArrayFieldStart("missing");
          for (List<String> key : missing) {
            json.writeRawValue(Item.keyText(key).toString());
          }
          json.writeEndArray();
        });
  }
}
