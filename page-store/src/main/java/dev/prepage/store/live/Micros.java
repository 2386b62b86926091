package dev.prepage.store.live;

import java.time.Instant;
import java.time.temporal.ChronoUnit;

/** Times as the log holds them: microseconds since 1970, which Lua's numbers keep exactly. */
final class Micros {
  static final long PER_MILLI = 1000;

  private Micros() {}

  static long of(Instant time) {
    return Math.max(0, time.getEpochSecond()) * 1_000_000 + time.getNano() / 1000;
  }

  static Instant toInstant(long micros) {
    return Instant.EPOCH.plus(micros, ChronoUnit.MICROS);
  }
}
