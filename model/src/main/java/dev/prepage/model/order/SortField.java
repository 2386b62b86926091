package dev.prepage.model.order;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * One of the fields that a generation is sorted by.
 *
 * @param kind null if no entry had a value to tell it
 */
public record SortField(String name, @Nullable SortKind kind, Order order) implements Serializable {

  /** Times are assumed where nothing tells the kind. */
  public SortKind assumedKind() {
    return kind == null ? SortKind.TIME : kind;
  }
}
