package dev.prepage.model.entry;

import dev.prepage.model.PrepageException;
import dev.prepage.model.order.SortKind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Decides how all of a field's values compare, and refuses those whose order would be a guess. */
record KindVerdict(KindTally values, SortRule rule, EntryRules rules) {

  /** Returns null if there were no values to tell. */
  @Nullable SortKind kind() {
    String advice = advice();
    if (advice != null) {
      throw PrepageException.refused(
          rule.role().describe(rule.field()) + " holds " + values.describe() + ". " + advice);
    }
    if (values.has(SortKind.BOOLEAN)) {
      return SortKind.BOOLEAN;
    }
    if (rule.kind() != null) {
      return rule.kind();
    }
    return List.of(SortKind.TEXT, SortKind.NUMBER, SortKind.TIME).stream()
        .filter(values::has)
        .findFirst()
        .orElse(null);
  }

  /** What would settle the order of these values; null if nothing needs to. */
  private @Nullable String advice() {
    String setting = rule.kindOption();
    boolean times = values.has(SortKind.TIME);
    boolean numbers = values.has(ValueKind.NUMBER);
    boolean text = values.has(ValueKind.TEXT);
    if (values.has(ValueKind.UNKNOWN_ZONE)) {
      return misread(ValueKind.UNKNOWN_ZONE).strip();
    }
    if (values.has(ValueKind.AMBIGUOUS_DATE)) {
      String misfit = misread(ValueKind.AMBIGUOUS_DATE);
      return (misfit.isEmpty()
              ? "Give their pattern, as in --time-format 'dd/MM/yyyy' or --time-format 'MM/dd/yyyy HH:mm'"
              : misfit + "Change the pattern or add another")
          + ", or compare all as text with "
          + setting
          + "text";
    }
    if (values.has(ValueKind.BOOLEAN) && (times || numbers || text)) {
      return "Compare all as text with %stext or %<snatural, or name their kind, as in %<sboolean, and let --max-rejects skip the others"
          .formatted(setting);
    }
    if (text && (times || numbers)) {
      return misread(ValueKind.TEXT)
          + "Compare all as text with %stext, or use %<s%s and let --max-rejects skip the others; "
              .formatted(setting, times ? "time" : "number")
          + (times
              ? "if those are times too, give their --time-format"
              : "a number cannot have a comma, a space or a unit in it");
    }
    if (text && !rule.expectsText()) {
      return misread(ValueKind.TEXT)
          + ("To compare it byte by byte, use %stext; for A to Z, use %<snatural; if these are"
                  + " times, give their pattern with --time-format")
              .formatted(setting);
    }
    if (times && numbers) {
      return misread(ValueKind.NUMBER)
          + "Name the numbers' unit with --time-format epoch-s, epoch-ms, epoch-us or epoch-ns, or use "
          + setting
          + "time and let --max-rejects skip them";
    }
    if (values.has(ValueKind.TIME_WITH_OFFSET)
        && values.has(ValueKind.TIME_WITHOUT_OFFSET)
        && rules.options().zone() == null) {
      return "Name the zone of those without, as in --zone UTC or --zone Europe/Paris";
    }
    return null;
  }

  /** A sentence on why the example of a kind was not read as a time, if one is known. */
  private String misread(ValueKind kind) {
    String cause = values.cause(kind);
    return cause == null ? "" : "One is " + values.example(kind) + ", " + cause + ". ";
  }
}
