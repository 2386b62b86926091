package dev.prepage.serve;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.ArrayList;
import org.junit.jupiter.api.Test;

class TroubleLogTest {
  private Instant now = Instant.parse("2027-01-04T10:00:00Z");

  @Test
  void aFloodGetsOneLineForEachErrorEveryTenSeconds() {
    var lines = new ArrayList<String>();
    var log = new TroubleLog(lines::add, () -> now);
    for (int second = 0; second <= 10; second++) {
      log.note(Problem.of(503, "Redis is away"), "/health");
      now = now.plusSeconds(1);
    }
    log.note(Problem.of(500, "two\nlines"), "/listings");

    assertThat(lines)
        .containsExactly(
            "2027-01-04T10:00:00Z 503 for /health: Redis is away",
            "2027-01-04T10:00:10Z 503 for /health: Redis is away (and 9 more like it)",
            "2027-01-04T10:00:11Z 500 for /listings: two lines");
  }
}
