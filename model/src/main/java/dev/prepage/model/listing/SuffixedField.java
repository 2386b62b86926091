package dev.prepage.model.listing;

import dev.prepage.model.Spelling;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A field that may end in a word on how to read it, as {@code created:month} does. */
public record SuffixedField<S extends Enum<S>>(Field field, @Nullable S suffix)
    implements Serializable {

  static <S extends Enum<S>> SuffixedField<S> parse(String text, List<S> suffixes) {
    for (S suffix : suffixes) {
      String ending = spelling(suffix);
      if (text.endsWith(ending)) {
        String name = text.substring(0, text.length() - ending.length());
        return new SuffixedField<>(Field.required(name), suffix);
      }
    }
    return new SuffixedField<>(Field.required(text), null);
  }

  private static String spelling(Enum<?> suffix) {
    return ":" + Spelling.of(suffix);
  }

  @Override
  public String toString() {
    return suffix == null ? field.name() : field.name() + spelling(suffix);
  }
}
