package dev.prepage.store.live;

/**
 * The id of a stream's message: Redis's time in milliseconds, and a count within that. Unsigned.
 */
record StreamId(long millis, long count) implements Comparable<StreamId> {
  static final StreamId START = new StreamId(0, 0);

  /** The year 2255, where Lua's numbers stop counting microseconds exactly. */
  private static final long LAST_MILLIS = 9_000_000_000_000L;

  private static final long LAST_TURN = (1L << 32) - 1;

  static StreamId parse(String text) {
    int dash = text.indexOf('-');
    return new StreamId(
        Long.parseUnsignedLong(text, 0, dash, 10),
        Long.parseUnsignedLong(text, dash + 1, text.length(), 10));
  }

  long micros() {
    return atMost(LAST_MILLIS, millis) * Micros.PER_MILLI;
  }

  long turn() {
    return atMost(LAST_TURN, count);
  }

  boolean isAfter(StreamId other) {
    return compareTo(other) > 0;
  }

  @Override
  public int compareTo(StreamId other) {
    int byTime = Long.compareUnsigned(millis, other.millis);
    return byTime != 0 ? byTime : Long.compareUnsigned(count, other.count);
  }

  @Override
  public String toString() {
    return Long.toUnsignedString(millis) + "-" + Long.toUnsignedString(count);
  }

  private static long atMost(long limit, long unsigned) {
    return Long.compareUnsigned(unsigned, limit) < 0 ? unsigned : limit;
  }
}
