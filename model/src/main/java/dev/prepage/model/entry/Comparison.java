package dev.prepage.model.entry;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.prepage.model.Bytes;
import dev.prepage.model.json.JsonCursor;
import dev.prepage.model.json.JsonText;
import dev.prepage.model.listing.Condition;
import dev.prepage.model.listing.Condition.Operator;
import dev.prepage.model.order.OrderKeys;
import dev.prepage.model.time.Moment;
import dev.prepage.model.time.RelativeTime;
import dev.prepage.model.time.TimeForm;
import dev.prepage.model.time.TimeReader;
import java.time.Instant;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Applies one {@code --where}: as numbers, times or booleans where its operand is one, else as
 * text.
 */
final class Comparison {
  /** A shorter number beside a time is more likely a year or a tag than an instant. */
  private static final int EPOCH_DIGITS = 9;

  private final FieldReader field;
  private final boolean negated;
  private final Operator operator;
  private final boolean quoted;
  private final byte[] text;
  private final int truth;
  private final byte @Nullable [] number;
  private final @Nullable Moment time;

  private final ValueParser parser;
  private final JsonCursor elements = new JsonCursor();
  private final FieldValue element = new FieldValue();
  private final Bytes encoded = new Bytes();

  Comparison(Condition condition, FieldReaders fields) {
    EntryRules rules = fields.rules();
    field = fields.reader(FieldRole.WHERE, condition.field());
    parser = fields.parser(FieldRole.WHERE, condition.field());
    // "Not equal" is "nothing equals", which is right for absent fields and for arrays too.
    negated = condition.operator() == Operator.NOT_EQUAL;
    operator = negated ? Operator.EQUAL : condition.operator();
    quoted = condition.operand().quoted();
    String written = condition.operand().text();
    text = written.getBytes(UTF_8);
    FieldValue operand = new FieldValue().setText(written);
    TimeReader times = rules.timeReader();
    time = quoted ? null : timeOf(written, times, rules.now());
    // As plain numbers, seconds and milliseconds would not compare.
    boolean asTimes =
        time != null && times.epochUnits() > 1 && rules.comparesEpochsOf(condition.field());
    number = !quoted && !asTimes && parser.readNumber(operand) ? encodeNumber().toArray() : null;
    truth = quoted || text.length == 1 ? Booleans.NEITHER : Booleans.read(operand);
  }

  private static @Nullable Moment timeOf(String operand, TimeReader times, Instant now) {
    Moment time = new Moment();
    return RelativeTime.parse(operand, now)
        .map(time::set)
        .orElseGet(() -> times.read(operand, time).isTime() ? time : null);
  }

  boolean holds() throws BadEntryException {
    FieldValue value = field.read();
    if (time != null && number == null) {
      field.rejectIfDateInParts(value);
    }
    return negated != (value.type() == FieldValue.Type.ARRAY ? anyMatches(value) : matches(value));
  }

  private boolean anyMatches(FieldValue array) throws BadEntryException {
    elements.open(array.bytes(), array.start(), array.end());
    while (elements.next()) {
      if (matches(element.setJson(array.bytes(), elements.start(), elements.end()))) {
        return true;
      }
    }
    return false;
  }

  private boolean matches(FieldValue value) throws BadEntryException {
    if (value.type() == FieldValue.Type.ABSENT || value.isContainer()) {
      return false;
    }
    if (quoted) {
      return value.type() != FieldValue.Type.NULL && matchesQuoted(value);
    }
    if (truth != Booleans.NEITHER && Booleans.read(value) != Booleans.NEITHER) {
      return operator.holds(Booleans.read(value) - truth);
    }
    if (number != null && parser.readNumber(value)) {
      encodeNumber();
      return operator.holds(
          Arrays.compareUnsigned(encoded.array(), 0, encoded.length(), number, 0, number.length));
    }
    if (time != null && parser.readTime(value).isTime()) {
      return operator.holds(parser.time().compareWith(time));
    }
    if (operator.orders()) {
      rejectIfUnordered(value);
      if (number != null || time != null || value.type() == FieldValue.Type.NULL) {
        return false;
      }
    } else {
      rejectIfMaybeEqual(value);
    }
    return matchesAsText(value);
  }

  /** As text, only times that start with their year stand in any useful order. */
  private boolean matchesQuoted(FieldValue value) throws BadEntryException {
    if (operator.orders()
        && !(startsWithYear(text, 0, text.length)
            && startsWithYear(value.bytes(), value.start(), value.end()))
        && parser.readTime(value).isTime()) {
      throw field.reject(value, "which is a time, but is compared with text; leave the quotes out");
    }
    return matchesAsText(value);
  }

  private static boolean startsWithYear(byte[] bytes, int start, int end) {
    int at = start;
    while (at < end && bytes[at] >= '0' && bytes[at] <= '9') {
      at++;
    }
    return at - start == "2021".length();
  }

  private boolean matchesAsText(FieldValue value) {
    return operator.holds(
        Arrays.compareUnsigned(value.bytes(), value.start(), value.end(), text, 0, text.length));
  }

  /** To filter out a time or number that merely could not be read would lose entries silently. */
  private void rejectIfUnordered(FieldValue value) throws BadEntryException {
    TimeForm form = parser.readTime(value);
    if (form.isTime()) {
      throw timeAgainstOther(value);
    }
    if (number != null && !form.isInDoubt() && hasDigit(value)) {
      throw field.reject(
          value, "which is not a plain number such as 1234.5, but is compared with one");
    }
    if ((time != null || number != null) && hasDigit(value)) {
      throw field.reject(value, parser.whyNotATime(value, form));
    }
    if (value.type() == FieldValue.Type.NUMBER) {
      throw field.reject(
          value,
          "which is a number, but is compared with "
              + quotedOperand()
              + ", which is not; write a plain number such as 1234.5");
    }
  }

  private String quotedOperand() {
    return JsonText.excerpt(new String(text, UTF_8));
  }

  /** A time and a count since the epoch may be the same instant, and only the unit would tell. */
  private void rejectIfMaybeEqual(FieldValue value) throws BadEntryException {
    if (time != null && number == null) {
      TimeForm form = parser.readTime(value);
      if (form.isInDoubt() || (value.length() >= EPOCH_DIGITS && parser.readNumber(value))) {
        throw field.reject(value, parser.whyNotATime(value, form));
      }
    } else if (number != null && text.length >= EPOCH_DIGITS && parser.readTime(value).isTime()) {
      throw timeAgainstOther(value);
    }
  }

  private BadEntryException timeAgainstOther(FieldValue value) {
    String operand = number != null ? "a number" : quotedOperand() + ", which is not";
    return field.reject(
        value,
        "which is a time, but is compared with " + operand + "; write a date such as 2021-01-01");
  }

  private static boolean hasDigit(FieldValue value) {
    byte[] bytes = value.bytes();
    for (int i = value.start(); i < value.end(); i++) {
      if (bytes[i] >= '0' && bytes[i] <= '9') {
        return true;
      }
    }
    return false;
  }

  private Bytes encodeNumber() {
    OrderKeys.appendNumber(encoded.clear(), parser.number());
    return encoded;
  }
}
