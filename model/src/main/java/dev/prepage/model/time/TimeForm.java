package dev.prepage.model.time;

/** What came of reading a text as a time. */
public enum TimeForm {
  /** An instant, wherever it is read. */
  WITH_OFFSET,
  /** A date or clock reading, which the zone turned into an instant. */
  WITHOUT_OFFSET,
  /** Postgres's {@code infinity} or {@code -infinity}, which goes with either of the above. */
  ENDLESS,
  /** A date with several meanings, such as {@code 03/04/2021}. */
  AMBIGUOUS,
  /** A clock reading in a zone whose name has several meanings, or none that is known. */
  UNKNOWN_ZONE,
  /** A number that no epoch unit of the listing makes a plausible time. */
  OUT_OF_RANGE,
  NOT_A_TIME;

  /** Whether it is a time all right, but an option has to say which. */
  public boolean isInDoubt() {
    return this == AMBIGUOUS || this == UNKNOWN_ZONE;
  }

  public boolean isTime() {
    return this == WITH_OFFSET || this == WITHOUT_OFFSET || this == ENDLESS;
  }
}
