package dev.prepage.serve;

/** The server has too much else in hand for this request. Redis is not at fault. */
final class Overloaded extends RuntimeException {
  private static final long serialVersionUID = 1;

  private Overloaded(String cause) {
    super(cause + ": try again, or ask for less", null, false, false);
  }

  static Overloaded byLargeReads() {
    return new Overloaded("too many large answers have been asked for at once");
  }

  static Overloaded byUnsentBytes(long bytes) {
    return new Overloaded(
        "clients have yet to read " + (bytes >> 20) + " MB, which leaves no room for this answer");
  }
}
