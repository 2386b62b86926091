package dev.prepage.store.redis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReconnectingTest {
  private static final String VARIABLE = "PREPAGE_TEST_PASSWORD";

  @Test
  void replacesAConnectionThatFellSilent() throws Exception {
    // Each connection's replies pass on a thread of its own.
    var latest = new AtomicReference<Thread>();
    var silent = new AtomicReference<Thread>();
    try (RedisServer server = RedisServer.start();
        var proxy =
            new FaultProxy(
                server,
                reply -> {
                  latest.set(Thread.currentThread());
                  return Thread.currentThread().equals(silent.get()) ? "" : reply;
                });
        Redis redis =
            Redis.connect(
                RedisAddress.parse(proxy.uri(), VARIABLE)
                    .withDefaultTimeout(Duration.ofSeconds(3)))) {
      silent.set(latest.get());

      assertThatThrownBy(() -> ping(redis)).hasMessageContaining("did not answer in time");
      assertThat(ping(redis)).isEqualTo("PONG");
    }
  }

  @Test
  void readsThePasswordFileAtEachHandshake(@TempDir Path folder) throws Exception {
    Path file = Files.writeString(folder.resolve("password"), "first\n");
    try (RedisServer server = RedisServer.start("user ann on >first +ping")) {
      var command =
          new ProcessBuilder(
              Path.of(System.getProperty("java.home"), "bin", "java").toString(),
              "-XX:TieredStopAtLevel=1",
              "-cp",
              System.getProperty("java.class.path"),
              PingsForEachLine.class.getName(),
              server.uri().replace("//", "//ann@"));
      command.environment().put(VARIABLE + "_FILE", file.toString());
      Process client = command.redirectError(ProcessBuilder.Redirect.DISCARD).start();
      try (var answers = client.inputReader(UTF_8)) {
        assertThat(answers.readLine()).isEqualTo("PONG");

        Files.writeString(file, "second\n");
        server.call("ACL", "SETUSER", "ann", "resetpass", ">second");
        server.call("CLIENT", "KILL", "USER", "ann");
        client.getOutputStream().write('\n');
        client.getOutputStream().close();

        assertThat(answers.readLine()).isEqualTo("PONG");
      } finally {
        client.destroyForcibly();
      }
    }
  }

  /** A process of its own, since a test cannot set a variable in its environment. */
  static final class PingsForEachLine {
    public static void main(String[] arguments) throws Exception {
      var lines = new BufferedReader(new InputStreamReader(System.in, UTF_8));
      try (Redis redis = Redis.connect(RedisAddress.parse(arguments[0], VARIABLE))) {
        do {
          System.out.println(ping(redis));
        } while (lines.readLine() != null);
      }
    }
  }

  private static String ping(Redis redis) {
    return redis.await(redis.commands().ping());
  }
}
