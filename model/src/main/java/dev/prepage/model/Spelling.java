package dev.prepage.model;

import java.util.Locale;

/** How options and stored documents spell a constant: in lower case. */
public final class Spelling {
  private Spelling() {}

  public static String of(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }

  /** Throws an {@link IllegalArgumentException} if there is no such constant. */
  public static <E extends Enum<E>> E parse(Class<E> type, String text) {
    return Enum.valueOf(type, text.toUpperCase(Locale.ROOT));
  }
}
