package dev.prepage.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.prepage.runner.StandaloneFlink;
import dev.prepage.store.redis.RedisServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.Map;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;

/**
 * A grouped, indexed listing on every runner, and on a cluster that loses one of its two
 * TaskManagers. Each build must write what the direct runner wrote.
 */
final class FlinkScenario implements Scenario {
  private static final String PASSWORD = "by-reference-only";
  private static final Map<String, String> SECRETS = Map.of("PREPAGE_REDIS_PASSWORD", PASSWORD);

  private RedisServer redis;
  private Table table;
  private String expected;

  @Override
  public void run(Bench bench) throws Exception {
    long count = bench.size(1_000_000);
    bench.warmLauncher();
    try (RedisServer guarded = RedisServer.start("requirepass " + PASSWORD)) {
      redis = guarded;
      Program build =
          bench
              .buildFeed(bench.feed(count), "--group-by", "author", "--index")
              .with("--redis", redis.uri().replace("//", "//:" + PASSWORD + "@"));
      table = new Table(Table.text(count) + " entries", "Wall s", "Launcher's peak MB", "Pages");
      report("Direct runner", build.run());
      if (bench.wants("Embedded Flink")) {
        report("Embedded Flink", build.with("--runner", "flink").run());
      }
      try (var flink = new StandaloneFlink(bench.scratch())) {
        Path shared = Files.createDirectory(bench.scratch().resolve("shared"));
        Program submit =
            build.with(
                "--runner",
                "flink",
                "--temp-location",
                shared,
                "--",
                "--flinkMaster=" + flink.address());
        flink.addTaskManagers(2, SECRETS);
        if (bench.wants("Two TaskManagers")) {
          report("Two TaskManagers", submit.run());
        }
        report("One killed while reading", killingOne(flink, submit, () -> holdsAFile(shared)));
        flink.addTaskManagers(1, SECRETS);
        report("One killed while writing", killingOne(flink, submit, this::redisHoldsPages));
        assertThat(shared).isEmptyDirectory();
        for (JsonNode job : flink.get("/jobs").get("jobs")) {
          String settings = flink.get("/jobs/" + job.get("id").asText() + "/config").toString();
          assertThat(settings).contains("flinkMaster").doesNotContain(PASSWORD);
        }
      }
    }
  }

  /** Once the work has begun, kills a TaskManager that runs a task, and checks that one failed. */
  private static Usage killingOne(StandaloneFlink flink, Program submit, Callable<Boolean> begun)
      throws Exception {
    var build = new FutureTask<>(submit::run);
    new Thread(build).start();
    String job = null;
    while (job == null) {
      if (build.isDone()) {
        throw new AssertionError("The build ended before a kill; raise --scale. " + build.get());
      }
      Thread.sleep(20);
      job = begun.call() ? flink.killABusyTaskManager() : null;
    }
    Usage usage = build.get();
    assertThat(flink.get("/jobs/" + job + "/exceptions").at("/exceptionHistory/entries"))
        .isNotEmpty();
    return usage;
  }

  private static boolean holdsAFile(Path folder) throws IOException {
    try (Stream<Path> paths = Files.walk(folder)) {
      return paths.anyMatch(Files::isRegularFile);
    }
  }

  private boolean redisHoldsPages() {
    return String.valueOf(redis.sync().randomkey()).matches("prepage:feed:\\w+:\\d+:.*");
  }

  private void report(String name, Usage usage) throws Exception {
    String written = digestOfGeneration();
    expected = expected == null ? written : expected;
    assertThat(written).as(name).isEqualTo(expected);
    table.row(name, usage.wall(), Math.round(usage.peakMegabytes()), written.substring(0, 12));
    redis.sync().flushall();
  }

  /** Of every page, directory page and index bucket, less the generation's name. */
  private String digestOfGeneration() throws Exception {
    String generation = redis.sync().get("prepage:{feed}:current");
    var keys = new TreeSet<>(redis.sync().keys("prepage:feed:" + generation + ":*"));
    assertThat(keys.remove("prepage:feed:" + generation + ":meta")).isTrue();
    MessageDigest digest = MessageDigest.getInstance("SHA-256");
    for (String key : keys) {
      digest.update((key + redis.sync().get(key)).replace(generation, "").getBytes(UTF_8));
    }
    return HexFormat.of().formatHex(digest.digest());
  }
}
