package dev.prepage.model.listing;

import dev.prepage.model.PrepageException;
import dev.prepage.model.json.JsonText;
import dev.prepage.model.time.RelativeTime;
import java.io.Serializable;

/** One {@code --where}: a field, an operator, and what the field is compared with. */
public record Condition(Field field, Operator operator, Operand operand) implements Serializable {

  /** Those of two characters come first, so that {@code <=} is not taken for {@code <}. */
  public enum Operator {
    NOT_EQUAL("!="),
    AT_MOST("<="),
    AT_LEAST(">="),
    EQUAL("="),
    LESS("<"),
    GREATER(">");

    private final String symbol;

    Operator(String symbol) {
      this.symbol = symbol;
    }

    /** Whether it asks which of two values is the greater. */
    public boolean orders() {
      return this != EQUAL && this != NOT_EQUAL;
    }

    /** Whether it holds, given the sign of the field's value minus the operand. */
    public boolean holds(int comparison) {
      return switch (this) {
        case NOT_EQUAL -> comparison != 0;
        case AT_MOST -> comparison <= 0;
        case AT_LEAST -> comparison >= 0;
        case EQUAL -> comparison == 0;
        case LESS -> comparison < 0;
        case GREATER -> comparison > 0;
      };
    }
  }

  /** Splits at the first operator. */
  static Condition parse(String text) {
    for (int at = 0; at < text.length(); at++) {
      for (Operator operator : Operator.values()) {
        if (text.startsWith(operator.symbol, at)) {
          return of(text, at, operator);
        }
      }
    }
    throw invalid(text);
  }

  private static Condition of(String text, int at, Operator operator) {
    String field = text.substring(0, at);
    String operand = text.substring(at + operator.symbol.length());
    if (field.isBlank()) {
      throw invalid(text);
    }
    Operand value;
    try {
      value = Operand.parse(operand);
      if (operator == Operator.NOT_EQUAL) {
        value.refuseIfList();
      }
    } catch (IllegalArgumentException e) {
      throw wrong(text, String.valueOf(e.getMessage()));
    }
    if (operator.orders() && !value.quoted() && RelativeTime.isMisspelled(value.text())) {
      throw wrong(
          text,
          "has no duration after now: write now-7d or now+1h30m, with the units w, d, h, m, s and ms");
    }
    return new Condition(Field.maybeOptional(field.strip()), operator, value);
  }

  private static PrepageException invalid(String text) {
    return wrong(
        text,
        "is not a condition: write FIELD=VALUE, or use !=, <, <=, > or >=, and quote it in a shell");
  }

  private static PrepageException wrong(String text, String problem) {
    return PrepageException.usage("--where " + JsonText.excerpt(text) + " " + problem);
  }

  @Override
  public String toString() {
    return field + operator.symbol + operand;
  }
}
