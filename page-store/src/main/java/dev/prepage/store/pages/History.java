package dev.prepage.store.pages;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.prepage.model.page.MetaDocument;
import dev.prepage.model.page.StoredMeta;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** A listing's pointer and the fields of its history hash, at one moment. */
record History(Optional<String> pointer, Map<String, String> fields) {
  static final String META = "meta:";
  static final String SETTINGS = "settings";
  static final String TEMP = "temp:";
  static final String RETIRED = "retired:";
  static final String SWEPT = "swept:";

  boolean isEmpty() {
    return pointer.isEmpty() && fields.isEmpty();
  }

  /** Newest first. The first is the current generation, even if Redis has lost the pointer. */
  List<String> kept() {
    String kept = fields.getOrDefault("kept", pointer.orElse(""));
    return Arrays.stream(kept.split(" ")).filter(id -> !id.isEmpty()).toList();
  }

  List<String> earlier() {
    return kept().stream().skip(1).toList();
  }

  /** The generations that may have keys and are not kept: retired, or never published. */
  Set<String> notKept() {
    Set<String> generations = generationsWith(META);
    generations.addAll(generationsWith(RETIRED));
    kept().forEach(generations::remove);
    return generations;
  }

  Set<String> generationsWith(String kind) {
    var generations = new TreeSet<String>();
    for (String field : fields.keySet()) {
      if (field.startsWith(kind)) {
        generations.add(field.substring(kind.length()));
      }
    }
    return generations;
  }

  boolean isRetired(String generation) {
    return fields.containsKey(RETIRED + generation);
  }

  /** Whether a build began to write it, and is still running or never published. */
  boolean isUnpublished(String generation) {
    return fields.containsKey(META + generation)
        && !isRetired(generation)
        && !kept().contains(generation);
  }

  Optional<StoredMeta> meta(String generation) {
    return text(META + generation).map(document -> MetaDocument.read(document.getBytes(UTF_8)));
  }

  Optional<Instant> time(String field) {
    return text(field).map(Instant::parse);
  }

  Optional<String> text(String field) {
    return Optional.ofNullable(fields.get(field)).filter(text -> !text.isEmpty());
  }
}
