package dev.prepage.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.prepage.cli.Cli;
import dev.prepage.store.redis.RedisSentinel;
import dev.prepage.store.redis.RedisServer;
import dev.prepage.store.redis.TlsFiles;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A listing's whole life, on Redis as it is deployed. */
class DeploymentsTest {
  private static final String PASSWORD = "hunter2-sesame";

  @TempDir Path folder;

  @Test
  void throughSentinelAcrossAFailover() {
    try (RedisSentinel sentinel = RedisSentinel.start()) {
      new Life(folder, sentinel.uri()).live(Shape.COMPACT, sentinel::failOver);
      assertThat(sentinel.sync().dbsize()).isZero();
    }
  }

  @Test
  void overTlsWithAPrivateCa() throws Exception {
    TlsFiles tls = TlsFiles.create(folder);
    int port = RedisServer.freePort();
    try (RedisServer server = RedisServer.start(tls.config(port))) {
      new Life(folder, tls.uri(port)).live(Shape.PLAIN, () -> {});
      assertThat(server.sync().dbsize()).isZero();
    }
  }

  @Test
  void onValkey() {
    assumeTrue(
        Stream.of(System.getenv("PATH").split(File.pathSeparator))
            .anyMatch(place -> Files.isExecutable(Path.of(place, "valkey-server"))));
    try (RedisServer server = RedisServer.startValkey()) {
      new Life(folder, server.uri()).live(Shape.INDEXED, () -> {});
      assertThat(server.sync().dbsize()).isZero();
    }
  }

  /** No command that could grow with the other keys is run, so they cost no time. */
  @Test
  void besideAMillionUnrelatedKeys() {
    try (RedisServer server = RedisServer.start("enable-debug-command yes")) {
      server.call("DEBUG", "POPULATE", "1000000", "prepage:plainer");
      server.sync().configResetstat();
      new Life(folder, server.uri()).live(Shape.PLAIN, () -> {});
      new Life(folder, server.uri()).live(Shape.COMPACT, () -> {});
      assertThat(server.sync().info("commandstats"))
          .doesNotContain("scan", "_keys", "_flush", "_randomkey");
      assertThat(server.sync().info("keyspace")).contains("keys=1000000,expires=0");
      assertThat(server.sync().keys("prepage:plain:*")).isEmpty();
    }
  }

  @Test
  void noPasswordShowsInOutputOrInRedis() throws Exception {
    try (RedisServer server = RedisServer.start("requirepass " + PASSWORD)) {
      String right = server.uri().replace("//", "//:" + PASSWORD + "@");
      String wrong = server.uri().replace("//", "//:" + PASSWORD + "-not@");
      var life = new Life(folder, right);
      life.live(Shape.PLAIN, () -> {});
      assertThat(life.output()).doesNotContain(PASSWORD);

      ProcessBuilder byFile = Cli.process(List.of(), life.buildCommand(Shape.PLAIN, server.uri()));
      Path file = Files.writeString(folder.resolve("password"), PASSWORD + "\n");
      byFile.environment().put("PREPAGE_REDIS_PASSWORD_FILE", file.toString());
      assertQuiet(0, BuildProcess.run(byFile));

      assertQuiet(1, Cli.run(life.buildCommand(Shape.PLAIN, wrong)));
      assertQuiet(
          1,
          Cli.run(
              "build",
              wrong,
              "--bucket",
              "b",
              "--name",
              "plain",
              "--sort",
              "rank",
              "--redis",
              right));
      assertQuiet(0, Cli.run("status", "--json", "--redis", right));
      assertQuiet(2, Cli.run("status", "--redis", right + "/not-a-database"));
      assertQuiet(2, Cli.run("status", "--rediss", right));
      assertThat(server.sync().hgetall("prepage:{plain}:history").toString())
          .doesNotContain(PASSWORD);
    }
  }

  private static void assertQuiet(int exit, Cli.Result result) {
    assertThat(result.exit()).as(result.err()).isEqualTo(exit);
    assertThat(result.out() + result.err()).doesNotContain(PASSWORD);
  }
}
