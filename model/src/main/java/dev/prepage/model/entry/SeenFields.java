package dev.prepage.model.entry;

import dev.prepage.model.json.FieldPath;
import dev.prepage.model.json.JsonCursor;
import dev.prepage.model.json.JsonText;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/**
 * Which of the fields that options name were found, and a sample of the fields that entries have.
 */
final class SeenFields implements Serializable {
  private static final long serialVersionUID = 1;
  private static final int MOST_SAMPLED = 300;
  private static final int MOST_SHOWN = 40;
  private static final int LONGEST_NAME = 100;
  private static final int DEEPEST = 4;

  private final Set<String> found = new HashSet<>();
  private final Set<FieldPath> sampled = new LinkedHashSet<>();
  private boolean anyEntry;
  private boolean jsonInStrings;

  void noteEntry() {
    anyEntry = true;
  }

  void noteFound(String field) {
    found.add(field);
  }

  /** True if there were entries, and none had the field. */
  boolean neverSaw(String field) {
    return anyEntry && !found.contains(field);
  }

  void add(SeenFields other) {
    anyEntry |= other.anyEntry;
    jsonInStrings |= other.jsonInStrings;
    found.addAll(other.found);
    for (FieldPath path : other.sampled) {
      note(path);
    }
  }

  /** Notes the fields of a compact value, outer ones first, so that they survive the bound. */
  void sample(byte[] json, int start, int end) {
    jsonInStrings |= json[start] == '"' && json[start + 1] == '{';
    for (int depth = 1; depth <= DEEPEST; depth++) {
      sample(json, start, end, List.of(), depth);
    }
  }

  private void sample(byte[] json, int start, int end, List<String> parent, int depth) {
    if (json[start] != '{') {
      return;
    }
    JsonCursor member = new JsonCursor().open(json, start, end);
    while (sampled.size() < MOST_SAMPLED && member.next()) {
      List<String> steps = new ArrayList<>(parent);
      String name = member.name();
      steps.add(name);
      if (name.length() <= LONGEST_NAME && steps.size() == depth) {
        note(new FieldPath(steps));
      } else if (name.length() <= LONGEST_NAME) {
        sample(json, member.start(), member.end(), steps, depth);
      }
    }
  }

  private void note(FieldPath path) {
    if (sampled.size() < MOST_SAMPLED) {
      sampled.add(path);
    }
  }

  /** A field that differs only in case and punctuation, or else has the same name elsewhere. */
  Optional<String> likelyMeant(FieldPath missing) {
    String whole = letters(String.join("", missing.steps()));
    return sampled.stream()
        .filter(path -> letters(String.join("", path.steps())).equals(whole))
        .findFirst()
        .or(
            () ->
                sampled.stream()
                    .filter(path -> lastName(path).equals(lastName(missing)))
                    .findFirst())
        .map(SeenFields::spell);
  }

  private static String lastName(FieldPath path) {
    return letters(path.steps().get(path.steps().size() - 1));
  }

  private static String letters(String name) {
    return name.toLowerCase(Locale.ROOT).replaceAll("[\\p{Punct}\\s]", "");
  }

  String describe() {
    if (sampled.isEmpty()) {
      return jsonInStrings
          ? "The entries are strings that hold JSON, as when it is encoded twice: store the objects themselves"
          : "No fields were seen";
    }
    List<String> names = sampled.stream().limit(MOST_SHOWN).map(SeenFields::spell).toList();
    return "Fields seen: "
        + String.join(", ", names)
        + (sampled.size() > MOST_SHOWN ? ", and more" : "");
  }

  private static String spell(FieldPath path) {
    String name = path.toString();
    return name.chars().allMatch(c -> c > ' ' && c != ',') ? name : JsonText.excerpt(name);
  }
}
