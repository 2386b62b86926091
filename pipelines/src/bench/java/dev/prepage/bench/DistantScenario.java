package dev.prepage.bench;

import dev.prepage.store.redis.FaultProxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.concurrent.Callable;
import java.util.concurrent.locks.LockSupport;

/** A job of thirty small listings, with Redis next door and with 30 ms added to each round trip. */
final class DistantScenario implements Scenario {
  private static final int LISTINGS = 30;

  @Override
  public void run(Bench bench) throws Exception {
    var job = new StringBuilder("source: '" + bench.feed(1_000) + "'\nkey: id\nlistings:\n");
    for (int n = 0; n < LISTINGS; n++) {
      job.append("  - {name: feed" + n + ", sort: updated_at}\n");
    }
    Path file = Files.writeString(bench.scratch().resolve("job.yaml"), job);
    Program build = bench.prepage("build", "--job", file);
    bench.warmLauncher();
    try (var distant = new FaultProxy(bench.redis(), DistantScenario::late)) {
      var contenders = new LinkedHashMap<String, Callable<Usage>>();
      contenders.put("No delay", () -> bench.fromEmpty(build));
      contenders.put("30 ms", () -> bench.fromEmpty(build.env("PREPAGE_REDIS", distant.uri())));
      Table.ofUsage(LISTINGS + " listings of 1,000 entries", bench.inTurn(contenders));
    }
  }

  /** Replies that come meanwhile wait their turn, so they can take twice as long. */
  private static String late(String replies) {
    LockSupport.parkNanos(Duration.ofMillis(30).toNanos());
    return replies;
  }
}
