package dev.prepage.model.entry;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.prepage.model.Bytes;
import dev.prepage.model.order.OrderKeyWriter;
import dev.prepage.model.order.SortKind;
import dev.prepage.model.time.TimeForm;
import org.jspecify.annotations.Nullable;

/**
 * The value by which the entry last scanned is compared. Each is judged on its own, and its kind is
 * tallied, so that a mixture can be refused once every entry has been read.
 */
final class SortValue {
  private static final byte[] TRUE = "true".getBytes(UTF_8);
  private static final byte[] FALSE = "false".getBytes(UTF_8);

  private final SortRule rule;
  private final @Nullable SortKind required;
  private final boolean textual;
  private final boolean mayBeAbsent;
  private final @Nullable Findings findings;
  private final FieldReader field;
  private final ValueParser parser;
  private final KindTally tally;

  private FieldValue value = new FieldValue();
  private SortKind kind = SortKind.TEXT;
  private TimeForm form = TimeForm.NOT_A_TIME;
  private int truth;

  SortValue(SortRule rule, FieldReaders fields, KindTally tally) {
    this.rule = rule;
    this.tally = tally;
    required = rule.kind();
    textual = required != null && required.isTextual();
    mayBeAbsent = rule.field().optional() || rule.role() != FieldRole.SORT;
    findings = fields.rules().findings();
    field = fields.reader(rule.role(), rule.field());
    parser = fields.parser(rule.role(), rule.field());
  }

  SortRule rule() {
    return rule;
  }

  /** Returns false if the entry has no such value. */
  boolean read() throws BadEntryException {
    value = field.read();
    if (value.type() != FieldValue.Type.TIME) {
      if (isEmpty()) {
        return false;
      }
      field.checkText(value);
    }
    ValueKind found = classify();
    if (findings != null) {
      rejectIfInDoubt(found, findings);
    }
    if (tally.count(found, value) && (form == TimeForm.UNKNOWN_ZONE || missedAPattern())) {
      tally.explain(found, parser.whyNotATime(value, form));
    }
    kind =
        (found == ValueKind.TEXT && required == SortKind.NATURAL) ? required : found.comparesAs();
    return true;
  }

  /** How much of the limit on sort values the one last read takes. */
  int textLength() {
    return kind == SortKind.TIME ? 0 : value.length();
  }

  /** Absence is the mark of a foreign record or a renamed field, unless the user expects it. */
  private boolean isEmpty() throws BadEntryException {
    if (value.type() == FieldValue.Type.ABSENT && !mayBeAbsent) {
      throw field.reject("is missing; " + waysOn());
    }
    if (!textual && ValueParser.isZeroDate(value)) {
      if (!mayBeAbsent) {
        throw field.reject(value, TimeAdvice.ZERO_DATE + "; " + waysOn());
      }
      return true;
    }
    return (required == SortKind.TEXT && value.type() == FieldValue.Type.TEXT)
        ? value.length() == 0
        : ValueParser.isEmpty(value);
  }

  private String waysOn() {
    return "--sort '%s?' lists such entries last, and --require %<s leaves them out"
        .formatted(rule.field().name());
  }

  private boolean missedAPattern() {
    return (required == null || required == SortKind.TIME)
        && !form.isTime()
        && parser.hasPatterns();
  }

  /** No verdict on all the values follows, so this one may not leave its place to a guess. */
  private void rejectIfInDoubt(ValueKind found, Findings others) throws BadEntryException {
    if (form.isInDoubt()) {
      throw field.reject(value, parser.whyNotATime(value, form));
    }
    if (found == ValueKind.TEXT && !rule.expectsText()) {
      throw field.reject(value, "which is plain text; build with " + rule.kindOption() + "text");
    }
    if (others.needsZone(rule.field().name(), found)) {
      throw field.reject(
          value,
          ("which has %s offset, unlike the listing's times; write it like them, or build with the"
                  + " zone of those without, as in --zone UTC")
              .formatted(found == ValueKind.TIME_WITH_OFFSET ? "an" : "no"));
    }
  }

  private ValueKind classify() throws BadEntryException {
    form = TimeForm.NOT_A_TIME;
    if (isBoolean()) {
      return ValueKind.BOOLEAN;
    }
    if (textual) {
      return ValueKind.TEXT;
    }
    if (required != SortKind.NUMBER) {
      form = parser.readTime(value);
    }
    return switch (form) {
      case WITH_OFFSET -> ValueKind.TIME_WITH_OFFSET;
      case WITHOUT_OFFSET -> ValueKind.TIME_WITHOUT_OFFSET;
      case ENDLESS -> ValueKind.ENDLESS_TIME;
      case AMBIGUOUS -> ValueKind.AMBIGUOUS_DATE;
      case UNKNOWN_ZONE -> ValueKind.UNKNOWN_ZONE;
      case OUT_OF_RANGE, NOT_A_TIME -> numberOrText();
    };
  }

  private boolean isBoolean() throws BadEntryException {
    if (required == SortKind.BOOLEAN) {
      truth = Booleans.readDeclared(value);
      if (truth == Booleans.NEITHER) {
        throw field.reject(value, "which is neither true nor false");
      }
      return true;
    }
    // Among titles, the string "True" is a title.
    if (!rule.mayBeBoolean() || (textual && !value.isBoolean())) {
      return false;
    }
    truth = Booleans.read(value);
    return truth != Booleans.NEITHER;
  }

  private ValueKind numberOrText() throws BadEntryException {
    if (required == SortKind.TIME || form == TimeForm.OUT_OF_RANGE) {
      throw field.reject(value, parser.whyNotATime(value, form));
    }
    if (parser.readNumber(value)) {
      tally.noteSize(parser.number());
      return ValueKind.NUMBER;
    }
    if (value.type() == FieldValue.Type.NUMBER) {
      throw field.reject(value, "whose exponent is longer than the limit of 17 digits");
    }
    if (required == SortKind.NUMBER) {
      throw field.reject(
          value, "which is not a number such as 1234.5, with no comma, space or unit");
    }
    return ValueKind.TEXT;
  }

  void writeTo(OrderKeyWriter key) {
    switch (kind) {
      case TIME -> key.time(parser.time(), rule.order());
      case NUMBER -> key.number(parser.number(), rule.order());
      case BOOLEAN -> key.bool(truth == 1, rule.order());
      case NATURAL -> key.natural(value.bytes(), value.start(), value.end(), rule.order());
      case TEXT, KEY -> key.text(value.bytes(), value.start(), value.end(), rule.order());
    }
  }

  /** Appends the value as a page shows it. */
  void appendJson(Bytes to) {
    switch (kind) {
      case TIME -> {
        parser.appendTime(to.appendByte('"'), value);
        to.appendByte('"');
      }
      case NUMBER -> parser.number().appendJson(to);
      case BOOLEAN -> to.append(truth == 1 ? TRUE : FALSE);
      case TEXT, NATURAL, KEY -> value.appendQuoted(to);
    }
  }
}
