package dev.prepage.model.time;

/** The spans of time that entries can be grouped by. */
public enum CalendarUnit {
  DAY,
  /** As in ISO 8601: it starts on Monday, and is of the year that has its Thursday. */
  WEEK,
  MONTH,
  YEAR
}
