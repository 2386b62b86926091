package dev.prepage.bench;

import dev.prepage.store.redis.RedisServer;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** What a scenario works with: sizes, inputs, a private Redis, and programs to measure. */
final class Bench implements AutoCloseable {
  static final Path CHECKOUT = Path.of(System.getProperty("prepage.checkout"));
  static final Path CLASSES = CHECKOUT.resolve("pipelines/target/bench-classes");
  static final Path INSTALLATION = CHECKOUT.resolve(".prepage/app");
  private static final Path FOLDER = CHECKOUT.resolve(".prepage/bench");

  /** Makes an input, which may be a file or a folder. */
  interface Maker {
    void make(Path path) throws IOException;
  }

  /** Writes a text input. */
  interface Text {
    void write(Writer out) throws IOException;
  }

  private final double scale;
  private final int runs;
  private final int restSeconds;
  private final String only;
  private final Path scratch;
  private RedisServer redis;

  Bench(double scale, int runs, int restSeconds, String only) throws IOException {
    this.scale = scale;
    this.runs = runs;
    this.restSeconds = restSeconds;
    this.only = only;
    scratch = Files.createTempDirectory(Files.createDirectories(FOLDER), "scratch");
  }

  /** A full size, times {@code --scale}. */
  long size(long full) {
    return Math.max(1, Math.round(full * scale));
  }

  int runs() {
    return runs;
  }

  /** Long enough a rest leaves no contender the memory that the one before it has just freed. */
  int restSeconds() {
    return restSeconds;
  }

  /** Whether {@code --only} lets this row run. */
  boolean wants(String row) {
    return Stream.of(only.split("\\|")).anyMatch(row::contains);
  }

  /** A folder that is removed when the scenario ends. */
  Path scratch() {
    return scratch;
  }

  /** The scenario's own Redis, started on first use. */
  RedisServer redis() throws Exception {
    if (redis == null) {
      redis = RedisServer.start();
    }
    return redis;
  }

  /** The feed workload as JSON Lines. */
  Path feed(long count) throws IOException {
    return text("feed-" + count + ".jsonl", out -> Feed.write(count, out));
  }

  /** A generated text file, kept for later runs; its name must say all that shapes it. */
  Path text(String name, Text text) throws IOException {
    return input(
        name,
        path -> {
          try (Writer out = Files.newBufferedWriter(path)) {
            text.write(out);
          }
        });
  }

  /** Like {@link #text}, for any file or folder. */
  Path input(String name, Maker maker) throws IOException {
    Path path = FOLDER.resolve(name);
    if (!Files.exists(path)) {
      maker.make(scratch.resolve(name));
      Files.move(scratch.resolve(name), path);
    }
    return path;
  }

  /** The real launcher, with {@link #redis()} as its default Redis. */
  Program prepage(Object... args) throws Exception {
    return Program.of(INSTALLATION.resolve("bin/prepage"))
        .with(args)
        .env("PREPAGE_REDIS", redis().uri());
  }

  /** Builds the listing "feed", keyed by id and newest first. */
  Program buildFeed(Object source, Object... options) throws Exception {
    return prepage("build", source, "--name", "feed", "--key", "id", "--sort", "updated_at")
        .with(options);
  }

  /** What the keys of a listing's current pages start with. */
  String pagePrefix(String listing) throws Exception {
    String generation = redis().sync().get("prepage:{" + listing + "}:current");
    return "prepage:" + listing + ":" + generation + ":";
  }

  /** Lets the launcher make its class archives, which a user pays for only once. */
  void warmLauncher() throws Exception {
    fromEmpty(buildFeed(feed(100)));
    prepage("page", "feed").run();
    redis().sync().flushall();
  }

  /** Measures a program that starts with nothing in Redis. */
  Usage fromEmpty(Program program) throws Exception {
    redis().sync().flushall();
    TimeUnit.SECONDS.sleep(restSeconds);
    return program.run();
  }

  /** A class of the benchmarks on a default JVM, with the package's libraries. */
  Program java(Class<?> main, Object... args) {
    String classPath = INSTALLATION.resolve("lib") + "/*:" + CLASSES;
    return Program.java("-cp", classPath, main.getName()).with(args);
  }

  /**
   * Runs the contenders in turn, {@code --runs} times over, so that a slow spell of the machine
   * falls on all of them. Returns each one's results, for {@link Usage#median} or {@link #median}.
   */
  <T> Map<String, List<T>> inTurn(Map<String, Callable<T>> contenders) throws Exception {
    var results = new LinkedHashMap<String, List<T>>();
    for (int run = 0; run < runs; run++) {
      for (var contender : contenders.entrySet()) {
        T result = contender.getValue().call();
        results.computeIfAbsent(contender.getKey(), name -> new ArrayList<>()).add(result);
      }
    }
    return results;
  }

  static double median(List<Double> values) {
    List<Double> sorted = values.stream().sorted().toList();
    return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
  }

  @Override
  public void close() throws IOException {
    if (redis != null) {
      redis.close();
    }
    try (Stream<Path> paths = Files.walk(scratch)) {
      for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(path);
      }
    }
  }
}
