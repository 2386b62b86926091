package dev.prepage.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.prepage.store.redis.RedisServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The archive that {@code mvn package} made, installed in an awkward place. */
class PackageIT {
  private static final String VERSION = System.getProperty("prepage.version");

  @TempDir static Path folder;
  private static Path home;
  private static Path link;
  private static Path news;
  private static RedisServer redis;

  @BeforeAll
  static void install() throws Exception {
    Path place = Files.createDirectory(folder.resolve("my café"));
    Path archive = Path.of("target", "prepage-" + VERSION + ".tar.gz");
    succeed(process("tar", "-xzf", archive, "-C", place));
    succeed(process("chmod", "-R", "a-w", place));
    home = place.resolve("prepage-" + VERSION);
    link = Files.createSymbolicLink(folder.resolve("prepage"), home.resolve("bin/prepage"));
    news = home.resolve("examples/news.jsonl");
    redis = RedisServer.start();
  }

  @AfterAll
  static void uninstall() throws Exception {
    redis.close();
    succeed(process("chmod", "-R", "u+w", home.getParent()));
  }

  @Test
  void printsItsVersionAndNothingElse() throws Exception {
    assertThat(succeed(prepage("off", "--version")))
        .returns("prepage " + VERSION + "\n", Cli.Result::out)
        .returns("", Cli.Result::err);
  }

  /** The JVM says nothing of a pattern that matches no method. */
  @Test
  void theCompilersOptionsNameCodeThatExists() throws Exception {
    List<MatchResult> named =
        Pattern.compile(",(dev\\.prepage[.\\w]+\\w)::(\\w*)")
            .matcher(Files.readString(home.resolve("lib/optimizer.options")))
            .results()
            .toList();

    assertThat(named).isNotEmpty();
    for (MatchResult code : named) {
      assertThat(Class.forName(code.group(1)).getDeclaredMethods())
          .as(code.group())
          .anyMatch(method -> code.group(2).isEmpty() || method.getName().equals(code.group(2)));
    }
  }

  @Test
  void completesCommandsAndOptions() {
    assertThat(home.resolve("share/bash-completion/completions/prepage"))
        .content(UTF_8)
        .contains("rollback", "--group-by");
  }

  @Test
  void onlyASuccessfulRunLeavesAClassArchive(@TempDir Path cache) throws Exception {
    Path outdated = Files.createFile(cache.resolve("page-1.jsa.draft"));
    Files.setLastModifiedTime(outdated, FileTime.fromMillis(0));
    assertThat(finish(prepage(cache, "page", "first")).exit()).isEqualTo(5);
    assertThat(archivesIn(cache)).isEmpty();

    succeed(prepage("off", "build", news, "--name", "first", "--sort", "updated_at"));
    Process concurrent = prepage(cache, "page", "first").start();
    String page = succeed(prepage(cache, "page", "first")).out();
    assertThat(concurrent.waitFor()).isZero();
    assertThat(archivesIn(cache)).hasSize(1);
    assertThat(outdated).doesNotExist();

    ProcessBuilder fromArchive = prepage(cache, "page", "first");
    fromArchive.environment().put("JAVA_OPTS", "-Xlog:class+load:stderr -XX:+UseG1GC");
    Cli.Result later = succeed(fromArchive);
    assertThat(later.out()).isEqualTo(page).contains("\"totalEntries\":100");
    assertThat(later.err()).contains("PageCommand source: shared objects file");
  }

  @Test
  void embeddedFlinkWritesWhatTheDirectRunnerDoes() throws Exception {
    Map<String, String> direct = keysBuiltOn("direct");
    assertThat(direct).containsKeys("1:culture", "2:culture", "groups:1", "index:0");
    assertThat(keysBuiltOn("flink")).isEqualTo(direct);
  }

  @Test
  void aSmallFolderIsBuiltWithoutTheOptimizingCompiler(@TempDir Path work) throws Exception {
    Path posts = Files.createDirectories(work.resolve("posts/2021"));
    Path temp = Files.createDirectory(work.resolve("temp"));
    Files.copy(news, posts.resolve("news.jsonl"));
    Files.createFile(temp.resolve("other.gz"));
    ProcessBuilder build = prepage("off", "build", posts.getParent(), "--temp-location", temp);
    build.command().addAll(List.of("--name", "news", "--sort", "updated_at", "--dry-run"));
    build.environment().put("JAVA_OPTS", "-XX:+PrintCommandLineFlags");

    assertThat(succeed(build).out()).contains("TieredStopAtLevel=1");
    Files.write(posts.resolve("more.jsonl.gz"), BuildCommandTest.gzip("{}"));
    assertThat(succeed(build).out()).doesNotContain("TieredStopAtLevel=1");
  }

  @Test
  void theOptimizingCompilerComesBackWithItsOptions() throws Exception {
    ProcessBuilder build = prepage("off", "build", news, "--name", "news", "--sort", "updated_at");
    build.command().add("--dry-run");

    build.environment().put("JAVA_OPTS", "-XX:+PrintCommandLineFlags");
    assertThat(succeed(build).out()).doesNotContain("MaxNodeLimit");
    build.environment().put("JAVA_OPTS", "-XX:+PrintCommandLineFlags -XX:TieredStopAtLevel=4");
    assertThat(succeed(build).out()).contains("TieredStopAtLevel=4", "MaxNodeLimit");
  }

  @Test
  void beamsOwnOptionsAreKnown() throws Exception {
    ProcessBuilder build = prepage("off", "build", news, "--name", "news", "--sort", "updated_at");
    build.command().addAll(List.of("--dry-run", "--", "--targetParallelism=3"));

    assertThat(succeed(build).out()).contains("\"page\":1");
  }

  /** Every page, directory page and index bucket, less the generation's name. */
  private static Map<String, String> keysBuiltOn(String runner) throws Exception {
    ProcessBuilder build =
        prepage("off", "build", news, "--name", "news", "--prefix", runner, "--runner", runner);
    build.command().addAll(List.of("--key", "id", "--sort", "updated_at", "--page-size", "7"));
    build.command().addAll(List.of("--group-by", "tags", "--index", "--json"));
    Cli.Result result = succeed(build);
    assertThat(result.err()).doesNotContain("WARN", "SLF4J", "org.apache");
    String generation = result.json().get("generation").asText();
    String start = runner + ":news:" + generation + ":";
    var values = new TreeMap<String, String>();
    for (String key : redis.sync().keys(start + "*")) {
      values.put(key.substring(start.length()), redis.sync().get(key).replace(generation, ""));
    }
    values.remove("meta");
    return values;
  }

  private static List<Path> archivesIn(Path cache) throws IOException {
    try (Stream<Path> files = Files.list(cache)) {
      return files.filter(file -> file.toString().endsWith(".jsa")).toList();
    }
  }

  private static ProcessBuilder prepage(Object cache, Object... args) {
    ProcessBuilder builder = process(args);
    builder.command().add(0, link.toString());
    builder.environment().put("LC_ALL", "C");
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    builder.environment().put("PREPAGE_CACHE", cache.toString());
    builder.environment().put("PREPAGE_REDIS", redis.uri());
    return builder;
  }

  private static ProcessBuilder process(Object... command) {
    return new ProcessBuilder(
        new ArrayList<>(Arrays.stream(command).map(String::valueOf).toList()));
  }

  private static Cli.Result succeed(ProcessBuilder builder) throws Exception {
    Cli.Result result = finish(builder);
    assertThat(result.exit()).as(result.err()).isZero();
    return result;
  }

  private static Cli.Result finish(ProcessBuilder builder) throws Exception {
    Path err = Files.createTempFile(folder, "err", null);
    Process process = builder.redirectError(err.toFile()).start();
    String out = new String(process.getInputStream().readAllBytes(), UTF_8);
    return new Cli.Result(process.waitFor(), out, Files.readString(err));
  }
}
