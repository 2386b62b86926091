package dev.prepage.model.entry;

import dev.prepage.model.order.SortKind;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a build's entries showed besides their order, and entries that join later must agree with.
 *
 * @param latestKind how the {@code --latest-by} values compare; null if there were none
 * @param withOffset the compared fields whose times have offsets; empty with {@code --zone}
 * @param withoutOffset the same for those whose times have none
 */
public record Findings(
    @Nullable SortKind latestKind, List<String> withOffset, List<String> withoutOffset)
    implements Serializable {

  /** Whether only {@code --zone} could tell how such a value compares with the field's others. */
  boolean needsZone(String field, ValueKind kind) {
    return (kind == ValueKind.TIME_WITHOUT_OFFSET && withOffset.contains(field))
        || (kind == ValueKind.TIME_WITH_OFFSET && withoutOffset.contains(field));
  }
}
