package dev.prepage.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.prepage.store.redis.RedisServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tables, wrapped files and commands, through the command line. */
class InputFormsTest {
  private static final String WRAPPED =
      "{\"title\":\"feed\",\"items\":[{\"id\":\"a\",\"at\":1},{\"id\":\"b\",\"at\":2}]}";
  private static final String KEYED = "{\"-Ka\":{\"at\":1},\"-Kb\":{\"at\":2}}";

  @TempDir Path folder;

  @Test
  void aWrappedFileNamesTheOptionThatReadsIt() throws IOException {
    Path file = file("feed.json", WRAPPED);

    Cli.Result refused = dryRun(file, "--sort", "at");

    assertThat(refused.exit()).isEqualTo(3);
    assertThat(refused.err()).contains("--entries items");
    assertThat(dryRun(file, "--sort", "at?", "--json").out()).contains("--entries items");
    assertThat(keys(dryRun(file, "--sort", "at", "--key", "id", "--entries", "items")))
        .containsExactly("b", "a");
  }

  @Test
  void onlyMembersHaveKeysOfTheirOwn() throws IOException {
    Cli.Result members = dryRun(file("k.json", KEYED), "--sort", "at", "--entries", ".", "--index");
    Cli.Result elements =
        dryRun(file("w.json", WRAPPED), "--sort", "at", "--entries", "items", "--index");

    assertThat(keys(members)).containsExactly("-Kb", "-Ka");
    assertThat(elements.exit()).isEqualTo(2);
    assertThat(elements.err()).contains("--index needs entries with keys");
  }

  @Test
  void aBrokenElementHasTheColumnOfItsLine() throws IOException {
    Path copied = file("copy.json", "[{\"id\":\"a\",\"at\":\"2021-01-01\"}, \\n {\"id\":\"b\"}]");

    assertThat(dryRun(copied, "--sort", "at").err()).contains("copy.json:1: not JSON at column 32");
  }

  @Test
  void aJobFileRunsItsCommandBesideItself() throws IOException {
    file("posts.txt", "Posts\nid;at\n007;9\n8;10\n");
    Path job =
        file(
            "job.yaml",
            "command: cat posts.txt\nheader-line: 2\nlistings:\n  - {name: n, key: id, sort: at}\n");

    assertThat(keys(Cli.run("build", "--job", job, "--dry-run"))).containsExactly("8", "007");
  }

  @Test
  void eachFailureHasItsExitCode() throws IOException {
    Path old = Files.setLastModifiedTime(file("old.json", "{\"at\":1}"), FileTime.fromMillis(0));

    assertThat(dryRun("--command", "cat " + old + "; false", "--sort", "at").exit()).isEqualTo(1);
    assertThat(dryRun("-", "--every", "1m", "--sort", "at").exit()).isEqualTo(2);
    assertThat(dryRun(old, "--command", "true", "--sort", "at").exit()).isEqualTo(2);
    assertThat(dryRun(old, "--max-source-age", "soon", "--sort", "at").exit()).isEqualTo(2);
    assertThat(dryRun(old, "--max-source-age", "2d", "--sort", "at").exit()).isEqualTo(3);
  }

  @Test
  void loadTakesTheSameInputs() throws IOException {
    try (var redis = RedisServer.start()) {
      List<Object> into = List.of("load", "--into", redis.uri(), "--bucket", "p:");

      run(into, file("k.json", KEYED), "--entries", ".");
      run(into, "--command", "echo id,t; echo 007,x", "--format", "csv", "--key", "id");

      assertThat(redis.sync().keys("*")).containsExactlyInAnyOrder("p:-Ka", "p:-Kb", "p:007");
      assertThat(redis.sync().get("p:007")).isEqualTo("{\"id\":\"007\",\"t\":\"x\"}");
      assertThat(run(into, file("w.json", WRAPPED), "--key", "id").err())
          .contains("--entries items");
    }
  }

  private static Cli.Result dryRun(Object... arguments) {
    return run(List.of("build", "--name", "n", "--dry-run"), arguments);
  }

  private static Cli.Result run(List<Object> start, Object... arguments) {
    return Cli.run(Stream.concat(start.stream(), Stream.of(arguments)).toArray());
  }

  private static List<String> keys(Cli.Result result) {
    assertThat(result.exit()).as(result.err()).isZero();
    return result.json().findValuesAsText("key");
  }

  private Path file(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }
}
