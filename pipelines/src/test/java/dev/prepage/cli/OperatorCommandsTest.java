package dev.prepage.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.prepage.model.time.DurationText;
import dev.prepage.store.redis.RedisServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OperatorCommandsTest {
  @AutoClose private static final RedisServer SERVER = RedisServer.start();

  @TempDir Path folder;

  @BeforeEach
  void empty() {
    SERVER.sync().flushall();
  }

  @Test
  void statusShowsGenerationsTotalsAndTheLastFailure() throws IOException {
    String first = generation(build(30));
    String second = generation(build(41));
    assertThat(build(3).exit()).isEqualTo(3);

    assertThat(run("status").out())
        .contains("news", second + ": 41 entries on 3 pages", first + ": 30 entries on 2 pages")
        .contains("last success", "FAILING", "--allow-shrink");
    JsonNode status = run("status", "news", "--json").json();
    assertThat(status.get("generation").asText()).isEqualTo(second);
    assertThat(status.get("totalEntries").asInt()).isEqualTo(41);
    assertThat(status.get("failing").asBoolean()).isTrue();
    assertThat(status.get("builder").isNull()).isTrue();
    assertThat(status.get("generations").findValuesAsText("generation"))
        .containsExactly(second, first);
    assertThat(run("status", "--json").json().at("/listings/0/lastFailure"))
        .isEqualTo(status.get("lastFailure"));
  }

  @Test
  void theAlarmRingsForAnOldListingUntilEvenAnUnchangedBuildSucceeds() throws IOException {
    build(30);
    Instant then = Instant.now().minus(Duration.ofHours(3));
    SERVER.sync().hset("prepage:{news}:history", "succeeded", then.toString());
    assertThat(run("status", "--max-age", "4h").exit()).isZero();
    Cli.Result old = run("status", "news", "--max-age", "2h", "--json");
    assertThat(old.exit()).isEqualTo(3);
    assertThat(old.err()).contains("news was 3h", "--max-age 2h");
    assertThat(old.json().get("ageSeconds").asLong()).isGreaterThanOrEqualTo(3 * 3600);

    assertThat(build(30).json().get("outcome").asText()).isEqualTo("unchanged");
    assertThat(run("status", "--max-age", "2h").exit()).isZero();
  }

  @Test
  void theAlarmRingsForNoListingARefusedFirstBuildAndALostPointer() throws IOException {
    assertThat(run("status").exit()).isZero();
    assertThat(run("status", "--max-age", "2h").exit()).isEqualTo(3);
    assertThat(build(0).exit()).isEqualTo(3);
    assertThat(run("status", "--max-age", "2h").exit()).isEqualTo(3);
    assertThat(run("status", "news", "--max-age", "2h").exit()).isEqualTo(5);
    build(30);
    SERVER.sync().del("prepage:{news}:current");
    assertThat(run("status", "news", "--max-age", "2h").err()).contains("has lost");
  }

  @Test
  void unchangedInputIsPublishedAgainOnceRedisHasLostAPage() throws IOException {
    String first = generation(build(30));
    SERVER.sync().del("prepage:news:" + first + ":2");
    assertThat(run("page", "news", 2).exit()).isEqualTo(1);
    assertThat(generation(build(30))).isNotEqualTo(first);
    assertThat(run("page", "news", 2).exit()).isZero();
  }

  @Test
  void aRollbackHoldsBuildsUntilResumed() throws IOException {
    String first = generation(build(30));
    assertThat(run("rollback", "news").exit()).isEqualTo(3);
    build(40);
    assertThat(run("rollback", "news").out()).contains("to " + first);
    assertThat(generation(run("page", "news"))).isEqualTo(first);
    Cli.Result held = build(50);
    assertThat(held.exit()).isEqualTo(3);
    assertThat(held.err()).contains("prepage resume news");
    assertThat(run("resume", "news").out()).contains("no longer held");
    assertThat(build(50).exit()).isZero();
  }

  @ParameterizedTest
  @ValueSource(strings = {"status", "rollback", "resume", "drop"})
  void anUnknownListingExits5(String command) {
    assertThat(run(command, "nothing").exit()).isEqualTo(5);
  }

  @ParameterizedTest
  @CsvSource({"90s, 1m30s", "1h30m, 1h30m", "2d, 2d", "500ms, 500ms", "1d2h3m, 1d2h"})
  void durationsAreReadAndShown(String written, String shown) {
    assertThat(DurationText.of(new Durations().convert(written))).isEqualTo(shown);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "2", "0s", "1.5h", "2 weeks", "99999999999999999999d"})
  void anythingElseIsWrongUsage(String duration) {
    Cli.Result result = run("status", "--max-age", duration);
    assertThat(result.exit()).isEqualTo(2);
    assertThat(result.err()).contains("as in 90s");
  }

  private Cli.Result build(int entries) throws IOException {
    Path file = folder.resolve("entries.jsonl");
    Files.write(file, IntStream.range(0, entries).mapToObj(n -> "{\"n\":" + n + "}").toList());
    return run("build", file, "--name", "news", "--sort", "n", "--json");
  }

  private static String generation(Cli.Result result) {
    return result.json().get("generation").asText();
  }

  private static Cli.Result run(Object... args) {
    return Cli.run(Stream.concat(Stream.of(args), Stream.of("--redis", SERVER.uri())).toArray());
  }
}
