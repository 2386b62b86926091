package dev.prepage.model.entry;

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
  private final SortRule rule;
  private final FieldReader field;
  private final boolean settled;
  private final @Nullable SortKind required;
  private final Interpreter interpreter;
  private final KindTally tally;

  private FieldValue value = new FieldValue();
  private SortKind kind = SortKind.TEXT;

  SortValue(SortRule rule, EntryRules rules, ScannedEntry entry, EntryKey key, KindTally tally) {
    this.rule = rule;
    this.field = new FieldReader(rule.role(), rule.field(), entry, key);
    this.required = rule.kind();
    this.settled = rules.isSettled();
    this.interpreter = new Interpreter(rules.timeReader());
    this.tally = tally;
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
    if (settled) {
      rejectIfInDoubt(found);
    }
    tally.count(found, value);
    kind = found.comparesAs();
    return true;
  }

  /** No verdict on all the values follows, so this one may not leave its place to a guess. */
  private void rejectIfInDoubt(ValueKind found) throws BadEntryException {
    if (found == ValueKind.AMBIGUOUS_DATE) {
      throw field.reject(value, interpreter.whyNotATime(value, TimeForm.AMBIGUOUS));
    }
    if (found == ValueKind.TEXT && !rule.expectsText()) {
      throw field.reject(value, "which is plain text; build with " + rule.kindOption() + "text");
    }
  }

  private boolean isEmpty() {
    if (value.isContainer()) {
      return value.length() == "[]".length();
    }
    return value.isMissing()
        || (required == SortKind.TEXT ? value.length() == 0 : Interpreter.isBlank(value));
  }

  private ValueKind classify() throws BadEntryException {
    if (required == SortKind.TEXT) {
      return ValueKind.TEXT;
    }
    TimeForm form = required == SortKind.NUMBER ? TimeForm.NOT_A_TIME : interpreter.readTime(value);
    return switch (form) {
      case WITH_OFFSET -> ValueKind.TIME_WITH_OFFSET;
      case WITHOUT_OFFSET -> ValueKind.TIME_WITHOUT_OFFSET;
      case ENDLESS -> ValueKind.ENDLESS_TIME;
      case AMBIGUOUS -> ValueKind.AMBIGUOUS_DATE;
      case OUT_OF_RANGE, NOT_A_TIME -> numberOrText(form);
    };
  }

  private ValueKind numberOrText(TimeForm form) throws BadEntryException {
    if (required == SortKind.TIME || form == TimeForm.OUT_OF_RANGE) {
      throw field.reject(value, interpreter.whyNotATime(value, form));
    }
    if (interpreter.readNumber(value)) {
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
    if (kind == SortKind.TIME) {
      key.time(interpreter.time(), rule.order());
    } else if (kind == SortKind.NUMBER) {
      key.number(interpreter.number(), rule.order());
    } else {
      key.text(value.bytes(), value.start(), value.end(), rule.order());
    }
  }

  /** Appends the value as a page shows it. */
  void appendJson(Bytes to) {
    if (kind == SortKind.TIME) {
      interpreter.appendTime(to.appendByte('"'), value);
      to.appendByte('"');
    } else if (kind == SortKind.NUMBER) {
      interpreter.number().appendJson(to);
    } else {
      value.appendQuoted(to);
    }
  }
}
