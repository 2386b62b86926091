package dev.prepage.store.file.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.prepage.model.json.FieldPath;
import dev.prepage.model.json.JsonDocuments;
import dev.prepage.store.file.content.Content;
import dev.prepage.store.file.content.FilePart;
import dev.prepage.store.file.content.ListedFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Guesses, for a message only, where the first document of a file holds its entries. */
final class WrapperAdvice {
  private static final int HEAD_BYTES = 4 << 20;

  /** An array or object, and how many of its children look like entries. */
  private static final class Holder {
    final List<String> path;
    final boolean array;
    int entries;
    int others;

    Holder(List<String> path, boolean array) {
      this.path = path;
      this.array = array;
    }

    /** Members count for less than elements, as they are also the steps on the way. */
    int likelihood() {
      return array ? 2 * entries : entries > others ? 2 * entries - 1 : 0;
    }
  }

  private final List<Holder> holders = new ArrayList<>();

  private final @Nullable String field;

  private WrapperAdvice(@Nullable String field) {
    this.field = field;
  }

  /** A sentence that names the option, if the file wraps objects: with this field, if given. */
  static Optional<String> of(ListedFile file, @Nullable String field) {
    var advice = new WrapperAdvice(field);
    try (JsonParser json = JsonDocuments.parser(Content.head(FilePart.whole(file), HEAD_BYTES))) {
      JsonToken first = json.nextToken();
      advice.visit(json, first == JsonToken.START_ARRAY ? json.nextToken() : first, List.of());
    } catch (IOException e) {
      // The head ends within the document, or it is broken: what came before still tells.
    }
    return advice.holders.stream()
        .filter(holder -> holder.likelihood() > 0)
        .reduce((best, next) -> next.likelihood() > best.likelihood() ? next : best)
        .map(best -> best.path.isEmpty() ? "." : new FieldPath(best.path).toString())
        .filter(path -> path.chars().noneMatch(Character::isISOControl))
        .map(
            path ->
                file.name() + " seems to wrap its entries: to read those, give --entries " + path);
  }

  /** Passes a value, and returns whether it looks like an entry. No path leads into an array. */
  private boolean visit(JsonParser json, @Nullable JsonToken start, @Nullable List<String> path)
      throws IOException {
    if (start == null || !start.isStructStart()) {
      return false;
    }
    boolean array = start == JsonToken.START_ARRAY;
    var holder = new Holder(path == null ? List.of() : path, array);
    if (path != null) {
      holders.add(holder);
    }
    boolean isEntry = !array && field == null;
    for (JsonToken next; (next = json.nextToken()) != null && !next.isStructEnd(); ) {
      if (next == JsonToken.FIELD_NAME) {
        isEntry |= json.currentName().equals(field);
      } else if (visit(json, next, array || path == null ? null : with(path, json.currentName()))) {
        holder.entries++;
      } else {
        holder.others++;
      }
    }
    return isEntry;
  }

  private static List<String> with(List<String> path, String step) {
    return Stream.concat(path.stream(), Stream.of(step)).toList();
  }
}
