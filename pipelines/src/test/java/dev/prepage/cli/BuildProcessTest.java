package dev.prepage.cli;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.prepage.model.Limits;
import dev.prepage.store.redis.Eventually;
import dev.prepage.store.redis.RedisServer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The build command as a process with a small heap: signals, schedules and limits. */
class BuildProcessTest {
  private static final int TERMINATED = 143;
  private static final String GOOD = "{\"id\":0,\"t\":0,\"g\":\"x\"}\n";

  private static RedisServer redis;
  @TempDir Path folder;
  private Process process;

  @BeforeAll
  static void startRedis() {
    redis = RedisServer.start();
  }

  @AfterAll
  static void stopRedis() {
    redis.close();
  }

  @AfterEach
  void endProcess() throws InterruptedException {
    process.destroyForcibly().waitFor();
    redis.sync().flushall();
  }

  @Test
  void sigtermRemovesTempFilesAndReleasesTheLease() throws Exception {
    Path slow = folder.resolve("slow.jsonl.gz");
    Files.write(slow, repeatedGzip(GOOD, GOOD.repeat(40_000), 4_000));
    start(slow);
    Eventually.holds("temp files are written", () -> !tempFiles().isEmpty());

    process.destroy();

    assertThat(exit()).isEqualTo(TERMINATED);
    assertThat(tempFiles()).isEmpty();
    assertThat(err()).contains("interrupted").doesNotContain("Exception");
    assertThat(redis.sync().get("prepage:{news}:current")).isNull();
    Path good = Files.writeString(folder.resolve("good.jsonl"), GOOD);
    assertThat(Cli.run("build", good, "--name=news", "--sort=t", "--redis", redis.uri()).exit())
        .isZero();
  }

  @Test
  void aScheduleOutlivesFailedRoundsAndLeaksNothing() throws Exception {
    Path posts = folder.resolve("posts.jsonl");
    start(posts, "--every", "1ms", "--json", "--max-rejects", "1");
    Eventually.holds("a round fails", () -> out().contains("\"failed\""));
    Files.move(Files.writeString(folder.resolve("new"), GOOD + "broken\n"), posts, ATOMIC_MOVE);

    awaitRounds(5);
    long threads = held("task");
    long descriptors = held("fd");
    awaitRounds(35);

    assertThat(held("task")).isLessThan(threads + 15);
    assertThat(held("fd")).isLessThan(descriptors + 15);
    assertThat(redis.sync().clientList().lines()).hasSizeLessThan(6);
    assertThat(out()).containsOnlyOnce("\"published\"");
    process.destroy();
    assertThat(exit()).isEqualTo(TERMINATED);
    assertThat(tempFiles()).isEmpty();
  }

  @Test
  void aGzipFileThatIsOneEndlessLineIsRefused() throws Exception {
    Path endless = folder.resolve("endless.json.gz");
    Files.write(endless, repeatedGzip("{\"t\":\"", "y".repeat(16 << 20), 4_000));

    start(endless);

    assertThat(exit()).as(err()).isEqualTo(3);
    assertThat(err()).contains("endless.json.gz:1", "16 MiB");
  }

  @Test
  void eachEntryPastALimitIsRejectedOnItsOwn() throws Exception {
    String groups =
        IntStream.rangeClosed(0, Limits.GROUPS_PER_ENTRY)
            .mapToObj(String::valueOf)
            .collect(Collectors.joining(","));
    Path posts =
        Files.write(
            folder.resolve("posts.jsonl"),
            List.of(
                entry(1, "y".repeat(Limits.ENTRY_BYTES)),
                "{\"id\":2,\"t\":2,\"g\":" + "[".repeat(1 << 20) + "]".repeat(1 << 20) + "}",
                "{\"id\":\"" + "k".repeat(Limits.KEY_BYTES + 1) + "\",\"t\":3,\"g\":\"x\"}",
                "{\"id\":4,\"t\":4,\"g\":[" + groups + "]}",
                entry(5, "y".repeat(Limits.ENTRY_BYTES - 100))));

    start(posts, "--group-by", "g", "--max-rejects", "4");

    assertThat(exit()).as(err()).isZero();
    assertThat(out())
        .contains("4 rejected", "jsonl:1: ", "jsonl:2: ", "jsonl:3: ", "jsonl:4: ", "1 kept");
  }

  @Test
  void pagesAtTheLimitFitInOneWorkersHeap() throws Exception {
    Path posts = folder.resolve("posts.jsonl");
    String text = "y".repeat(Limits.PAGE_BYTES / 21);
    Files.write(posts, IntStream.range(0, 60).mapToObj(id -> entry(id, text)).toList());

    start(List.of("-Xmx200m", "-Xmn48m", "-XX:+UseSerialGC"), posts);

    assertThat(exit()).as(err()).isZero();
    assertThat(redis.sync().keys("prepage:news:*:[123]")).hasSize(3);
  }

  @Test
  void aPagePastTheLimitIsRefused() throws Exception {
    Path posts = folder.resolve("posts.jsonl");
    String text = "y".repeat(Limits.PAGE_BYTES / 16);
    Files.write(posts, IntStream.range(0, 20).mapToObj(id -> entry(id, text)).toList());

    start(posts);

    assertThat(exit()).as(err()).isEqualTo(3);
    assertThat(err()).contains("--page-size");
    assertThat(redis.sync().get("prepage:{news}:current")).isNull();
  }

  private static String entry(int id, String text) {
    return "{\"id\":" + id + ",\"t\":" + id + ",\"g\":\"x\",\"text\":\"" + text + "\"}";
  }

  /** Gigabytes in a small file, of which no test may wait for the end. */
  private static byte[] repeatedGzip(String head, String body, int times) throws IOException {
    var bytes = new ByteArrayOutputStream();
    bytes.write(BuildCommandTest.gzip(head));
    byte[] member = BuildCommandTest.gzip(body);
    for (int i = 0; i < times; i++) {
      bytes.write(member);
    }
    return bytes.toByteArray();
  }

  private void start(Path source, String... options) throws IOException {
    start(List.of("-Xmx256m"), source, options);
  }

  private void start(List<String> jvm, Path source, String... options) throws IOException {
    var arguments = new ArrayList<Object>(List.of("build", source, "--name=news", "--sort=t"));
    arguments.addAll(List.of("--key=id", "--redis", redis.uri()));
    arguments.addAll(List.of("--temp-location", Files.createDirectory(folder.resolve("temp"))));
    arguments.addAll(List.of(options));
    process =
        Cli.process(jvm, arguments.toArray())
            .redirectOutput(folder.resolve("out").toFile())
            .redirectError(folder.resolve("err").toFile())
            .start();
  }

  private int exit() throws InterruptedException {
    assertThat(process.waitFor(2, TimeUnit.MINUTES)).isTrue();
    return process.exitValue();
  }

  /** One at a time, so that a slow machine has the whole patience for each. */
  private void awaitRounds(int unchanged) {
    for (int round = 1; round <= unchanged; round++) {
      int wanted = round;
      Eventually.holds(
          "round " + round,
          () -> out().lines().filter(line -> line.contains("\"unchanged\"")).count() >= wanted);
    }
  }

  /** How many threads or descriptors the process has, where the system tells. */
  private long held(String kind) {
    String[] names = Path.of("/proc", String.valueOf(process.pid()), kind).toFile().list();
    return names == null ? 0 : names.length;
  }

  private List<Path> tempFiles() throws IOException {
    try (Stream<Path> paths = Files.walk(folder.resolve("temp"))) {
      return paths.filter(Files::isRegularFile).toList();
    }
  }

  private String out() throws IOException {
    return Files.readString(folder.resolve("out"));
  }

  private String err() throws IOException {
    return Files.readString(folder.resolve("err"));
  }
}
