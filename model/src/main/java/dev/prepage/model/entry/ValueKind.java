package dev.prepage.model.entry;

import dev.prepage.model.order.SortKind;

/** What one value looks like, judged on its own. */
enum ValueKind {
  TIME_WITH_OFFSET(SortKind.TIME, "times with an offset"),
  TIME_WITHOUT_OFFSET(SortKind.TIME, "times without an offset"),
  ENDLESS_TIME(SortKind.TIME, "endless times"),
  NUMBER(SortKind.NUMBER, "numbers"),
  BOOLEAN(SortKind.BOOLEAN, "booleans"),
  UNKNOWN_ZONE(SortKind.TEXT, "times with an unknown zone name"),
  AMBIGUOUS_DATE(SortKind.TEXT, "dates that can be read in several ways"),
  TEXT(SortKind.TEXT, "plain text");

  private final SortKind comparesAs;
  private final String plural;

  ValueKind(SortKind comparesAs, String plural) {
    this.comparesAs = comparesAs;
    this.plural = plural;
  }

  SortKind comparesAs() {
    return comparesAs;
  }

  String plural() {
    return plural;
  }
}
