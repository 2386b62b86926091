package dev.prepage.model.listing;

import dev.prepage.model.PrepageException;
import dev.prepage.model.Spelling;
import dev.prepage.model.json.JsonText;
import dev.prepage.model.order.Order;
import dev.prepage.model.order.SortKind;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One field of {@code --sort}: {@code F[?][:kind][:asc|:desc]}. A backslash makes a comma, a
 * question mark or a colon part of the name.
 *
 * @param kind null if the listing's default applies, and likewise the order
 */
public record SortOption(Field field, @Nullable SortKind kind, @Nullable Order order)
    implements Serializable {
  private static final Pattern COMMA = Pattern.compile("(?<!\\\\),");
  private static final Pattern SUFFIX =
      Pattern.compile("(?<!\\\\)(?:\\?|:(time|number|text|natural|boolean)|:(asc|desc))$");

  /** Reads fields that commas separate. */
  static List<SortOption> parseAll(String text) {
    List<SortOption> options = new ArrayList<>();
    for (String field : COMMA.split(text, -1)) {
      options.add(parse(field.strip()));
    }
    return options;
  }

  /** The suffixes are taken in any order, since nobody remembers one. */
  private static SortOption parse(String text) {
    String name = text;
    boolean optional = false;
    SortKind kind = null;
    Order order = null;
    for (Matcher suffix = SUFFIX.matcher(name); suffix.find(); suffix = SUFFIX.matcher(name)) {
      boolean repeated;
      if (suffix.group(1) != null) {
        repeated = kind != null;
        kind = Spelling.parse(SortKind.class, suffix.group(1));
      } else if (suffix.group(2) != null) {
        repeated = order != null;
        order = Spelling.parse(Order.class, suffix.group(2));
      } else {
        repeated = optional;
        optional = true;
      }
      if (repeated) {
        throw PrepageException.usage(
            "--sort %s says one thing twice: write FIELD[?][:KIND][:asc|:desc]"
                .formatted(JsonText.excerpt(text)));
      }
      name = name.substring(0, suffix.start());
    }
    return new SortOption(new Field(name.replaceAll("\\\\([,?:])", "$1"), optional), kind, order);
  }

  /** A spelling that {@link #parseAll} reads back. */
  @Override
  public String toString() {
    return field.name().replaceAll("[,?:]", "\\\\$0")
        + (field.optional() ? "?" : "")
        + (kind == null ? "" : ":" + Spelling.of(kind))
        + (order == null ? "" : ":" + Spelling.of(order));
  }
}
