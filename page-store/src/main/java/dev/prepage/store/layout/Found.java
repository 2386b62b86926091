package dev.prepage.store.layout;

import dev.prepage.model.json.JsonSpan;
import java.util.List;

/**
 * An entry that was found by its key.
 *
 * @param ranks one, or one for each of the entry's groups, in the groups' order
 */
public record Found(JsonSpan item, List<Rank> ranks) {
  /** How many entries of a group come before it. The group is empty in a listing without groups. */
  public record Rank(List<String> group, long before) {}
}
