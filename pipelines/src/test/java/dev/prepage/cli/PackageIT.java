package dev.prepage.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.prepage.store.redis.RedisServer;
import io.lettuce.core.AclSetuserArgs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The archive that {@code mvn package} made, installed in an awkward place. */
class PackageIT {
  private static final String VERSION = System.getProperty("prepage.version");
  private static final Path ARCHIVE = Path.of("target", "prepage-" + VERSION + ".tar.gz");

  @TempDir static Path folder;
  private static Path home;
  private static Path link;
  private static Path news;
  private static RedisServer redis;

  @BeforeAll
  static void install() throws Exception {
    Path place = Files.createDirectory(folder.resolve("my café"));
    succeed(process("tar", "-xzf", ARCHIVE, "-C", place));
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

  @Test
  void completesCommandsAndOptions() {
    assertThat(home.resolve("share/bash-completion/completions/prepage"))
        .content(UTF_8)
        .contains("rollback", "--group-by");
  }

  @Test
  void laterRunsStartFromTheArchive(@TempDir Path cache, @TempDir Path plain) throws Exception {
    // Java 17 archives none of our classes from a path with a space.
    succeed(process("tar", "-xzf", ARCHIVE, "-C", plain, "--strip-components=1"));
    ProcessBuilder status = prepage(cache, "status");
    status.command().set(0, plain.resolve("bin/prepage").toString());
    succeed(status);

    status.environment().put("JAVA_OPTS", "-Xlog:class+load:stderr -XX:+UseG1GC");
    assertThat(succeed(status).err()).contains("StatusCommand source: shared objects file");
  }

  @Test
  void onlyASuccessfulRunLeavesAClassArchive(@TempDir Path cache) throws Exception {
    Path outdated = Files.createFile(cache.resolve("page-1.jsa.draft"));
    Files.setLastModifiedTime(outdated, FileTime.fromMillis(0));
    assertThat(finish(prepage(cache, "page", "first")).exit()).isEqualTo(5);
    succeed(prepage(cache, "page", "--help"));
    assertThat(filesIn(cache)).containsExactly(outdated);

    succeed(prepage("off", "build", news, "--name", "first", "--sort", "updated_at"));
    Process concurrent = prepage(cache, "page", "first").start();
    String page = succeed(prepage(cache, "page", "first")).out();
    assertThat(concurrent.waitFor()).isZero();
    assertThat(filesIn(cache)).singleElement().asString().endsWith(".jsa");
    assertThat(succeed(prepage(cache, "page", "first")).out())
        .isEqualTo(page)
        .contains("\"totalEntries\":100");
  }

  @Test
  void aCompactListingNeedsNoTempFolderForItsLibrary() throws Exception {
    ProcessBuilder build =
        prepage("off", "build", news, "--name", "small", "--sort", "updated_at", "--compact");
    ProcessBuilder page = prepage("off", "page", "small");
    for (ProcessBuilder command : List.of(build, page)) {
      command.environment().put("JAVA_OPTS", "-DZstdTempFolder=/dev/null");
    }

    succeed(build);

    assertThat(succeed(page).out()).contains("\"totalEntries\":100");
  }

  @Test
  void embeddedFlinkWritesWhatTheDirectRunnerDoes() throws Exception {
    Map<String, String> direct = keysBuiltOn("direct");
    assertThat(direct).containsKeys("1:culture", "2:culture", "groups:1", "index:0");
    assertThat(keysBuiltOn("flink")).isEqualTo(direct);
  }

  @Test
  void aSignalWhileTheArchiveIsWrittenLeavesNothing(@TempDir Path cache) throws Exception {
    Process status = prepage(cache, "status").start();
    Optional<ProcessHandle> dump = Optional.empty();
    while (status.isAlive() && dump.isEmpty()) {
      dump =
          status
              .children()
              .filter(child -> child.info().commandLine().orElse("").contains("-Xshare:dump"))
              .findAny();
    }
    status.destroy();

    assertThat(status.waitFor()).isEqualTo(143);
    assertThat(dump.orElseThrow().isAlive()).isFalse();
    assertThat(cache).isEmptyDirectory();
  }

  @Test
  void theLibrariesLogWhenAskedAndKeepPasswordsOut() throws Exception {
    ProcessBuilder build =
        prepage("off", "build", news, "--name", "logged", "--sort", "updated_at");
    try (var locked = RedisServer.start()) {
      locked
          .sync()
          .aclSetuser(
              "app", AclSetuserArgs.Builder.on().allCommands().allKeys().addPassword("hunter2"));
      build.environment().put("PREPAGE_REDIS", locked.uri().replace("://", "://app:hunter2@"));
      build.environment().put("PREPAGE_LOG", "trace");

      assertThat(succeed(build).err()).contains("DEBUG io.lettuce").doesNotContain("hunter2");
    }
  }

  @Test
  void theUserCanChooseTheCompilers() throws Exception {
    ProcessBuilder status = prepage("off", "status");
    status.environment().put("JAVA_OPTS", "-XX:+PrintCommandLineFlags -XX:TieredStopAtLevel=4");

    assertThat(succeed(status).out()).contains("TieredStopAtLevel=4");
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

  private static List<Path> filesIn(Path cache) throws IOException {
    try (Stream<Path> files = Files.list(cache)) {
      return files.toList();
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
