package dev.prepage.reader;

import dev.prepage.model.Bytes;
import dev.prepage.model.page.GenerationMeta;
import java.util.ArrayList;
import java.util.List;

/** What one generation has for a list of keys. Immutable. */
public final class Locations {
  private final GenerationMeta meta;
  private final List<Location> found;
  private final List<List<String>> missing;

  Locations(GenerationMeta meta, List<Location> found, List<List<String>> missing) {
    this.meta = meta;
    this.found = List.copyOf(found);
    this.missing = List.copyOf(missing);
  }

  /** Cuts a run of parts, as a command line or a query gives them, into keys of one length. */
  public static List<List<String>> keysOf(List<String> parts, int keyParts) {
    var keys = new ArrayList<List<String>>();
    int length = Math.max(1, keyParts);
    for (int from = 0; from < parts.size(); from += length) {
      keys.add(parts.subList(from, Math.min(parts.size(), from + length)));
    }
    return keys;
  }

  public String generation() {
    return meta.generation();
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
          "listing \"%s\" has no entry with the key %s%s"
              .formatted(
                  meta.listing(),
                  written(missing.get(0)),
                  missing.size() == 1
                      ? ""
                      : ", nor with " + (missing.size() - 1) + " more of those asked for"));
    }
  }

  /** These locations as one JSON document, in UTF-8. */
  public byte[] bytes() {
    Bytes out = Json.open(meta).append(",\"entries\":");
    Json.appendArray(
        out,
        found,
        location -> {
          location.appendMembers(out.appendByte('{'));
          out.appendByte('}');
        });
    out.append(",\"missing\":");
    Json.appendArray(out, missing, key -> out.append(written(key)));
    return out.appendByte('}').toArray();
  }

  private static String written(List<String> key) {
    return key.size() == 1 ? Json.quoted(key.get(0)) : Json.array(key);
  }
}
