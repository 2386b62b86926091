package dev.prepage.live;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.prepage.cli.Cli;
import dev.prepage.store.redis.RedisServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A server that the tests of one class share, and the command line for a listing "news" in it. */
abstract class LiveFixture {
  static RedisServer server;

  @TempDir Path folder;
  private int files;

  @BeforeAll
  static void start() {
    server = RedisServer.start();
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  @BeforeEach
  void empty() {
    server.sync().configSet(Map.of("maxmemory", "0", "maxmemory-policy", "noeviction"));
    server.sync().flushall();
  }

  /** Turns {@code "a1 b2"} into entries with these ids and scores. */
  static List<String> entries(String brief) {
    return Stream.of(brief.split(" "))
        .filter(word -> !word.isEmpty())
        .map(word -> "{\"id\":\"" + word.charAt(0) + "\",\"score\":" + word.substring(1) + "}")
        .toList();
  }

  static String entry(String brief) {
    return entries(brief).get(0);
  }

  Path file(List<String> lines) {
    try {
      return Files.write(folder.resolve("input-" + ++files + ".jsonl"), lines);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Written in the future, which counts as now: a file system's clock lags by some milliseconds.
   */
  Path export(String brief) {
    return writtenAt(file(entries(brief)), Instant.now().plusSeconds(60));
  }

  static Path writtenAt(Path file, Instant time) {
    try {
      LockSupport.parkNanos(Duration.ofMillis(2).toNanos());
      return Files.setLastModifiedTime(file, FileTime.from(time));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The options are one text, as on a command line. */
  static Cli.Result tryBuild(Path file, String options) {
    return attempt(
        Stream.concat(Stream.of("build", file, "--name", "news"), Stream.of(options.split(" +")))
            .toArray());
  }

  Cli.Result build(String brief, String rewindAndMore) {
    return succeeded(
        tryBuild(export(brief), "--key id --sort score --live --rewind " + rewindAndMore));
  }

  Cli.Result put(String brief) {
    return run("put", "news", file(entries(brief)));
  }

  static Cli.Result attempt(Object... args) {
    return Cli.run(Stream.concat(Stream.of(args), Stream.of("--redis", server.uri())).toArray());
  }

  static Cli.Result run(Object... args) {
    return succeeded(attempt(args));
  }

  static Cli.Result succeeded(Cli.Result result) {
    assertThat(result.exit()).as(result.err()).isZero();
    return result;
  }

  static void assertFails(Cli.Result result, int exit, String... saying) {
    assertThat(result.exit()).as(result.err()).isEqualTo(exit);
    assertThat(result.err()).contains(saying).doesNotContain("\tat ");
  }

  /** The first page, in the form that {@link #entries} takes. */
  static String page() {
    return page("news");
  }

  static String page(String listing) {
    return run("page", listing).json().findValues("value").stream()
        .map(value -> value.path("id").asText() + value.path("score").asText())
        .collect(Collectors.joining(" "));
  }

  static JsonNode liveStatus() {
    return run("status", "news", "--json").json().get("live");
  }
}
