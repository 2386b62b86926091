package dev.prepage.serve;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;

/** Tells the operator of requests that failed on this side, without a line for each of a flood. */
final class TroubleLog {
  private static final Duration BETWEEN_LINES = Duration.ofSeconds(10);

  private record Recent(Instant logged, long unlogged) {}

  private final Consumer<String> lines;
  private final InstantSource clock;
  private final Map<String, Recent> byError = new HashMap<>();

  TroubleLog(Consumer<String> lines, InstantSource clock) {
    this.lines = lines;
    this.clock = clock;
  }

  /** The path is still percent-encoded, so it cannot hold a line break. */
  synchronized void note(Problem problem, String path) {
    Instant now = clock.instant();
    Recent recent = byError.getOrDefault(problem.error(), new Recent(Instant.MIN, 0));
    if (now.isBefore(recent.logged().plus(BETWEEN_LINES))) {
      byError.put(problem.error(), new Recent(recent.logged(), recent.unlogged() + 1));
      return;
    }
    byError.put(problem.error(), new Recent(now, 0));
    lines.accept(
        "%s %s for %s: %s%s"
            .formatted(
                now.truncatedTo(ChronoUnit.SECONDS),
                problem.status(),
                path,
                problem.message().replaceAll("\\p{Cntrl}", " "),
                recent.unlogged() == 0 ? "" : " (and " + recent.unlogged() + " more like it)"));
  }
}
