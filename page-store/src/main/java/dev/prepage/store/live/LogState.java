package dev.prepage.store.live;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The fields of a listing's {@code live} hash at one moment; none if it has never been live.
 *
 * @param rows how many keys the log has a change of
 */
record LogState(Map<String, String> fields, long rows) {
  static final String RULES = "rules:";
  static final String FOLLOW = "follow:";

  Optional<String> text(String field) {
    return Optional.ofNullable(fields.get(field));
  }

  long number(String field) {
    return text(field).map(Long::parseLong).orElse(0L);
  }

  /** The sequence number of the last change. */
  long last() {
    return number("last");
  }

  /** The time of the newest change that the log no longer has. */
  long forgotten() {
    return number("forgotten");
  }

  Optional<LiveRules> rulesOf(String generation) {
    return text(RULES + generation).map(LiveRules::read);
  }

  /** Empty unless the current generation is live. */
  Optional<LiveRules> currentRules() {
    return text("generation").flatMap(this::rulesOf);
  }

  /** What follows a start such as {@link #RULES} in the names of fields, in order. */
  List<String> named(String start) {
    return fields.keySet().stream()
        .filter(field -> field.startsWith(start))
        .map(field -> field.substring(start.length()))
        .sorted()
        .toList();
  }
}
