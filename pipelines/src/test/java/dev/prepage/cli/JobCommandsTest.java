package dev.prepage.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.prepage.store.redis.RedisServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The operator's commands on all listings of a job file. */
class JobCommandsTest {
  @AutoClose private static final RedisServer SERVER = RedisServer.start();

  @TempDir Path folder;
  private Path job;

  @BeforeEach
  void buildTheJobAndAnotherListing() throws IOException {
    SERVER.sync().flushall();
    String yaml =
        "{source: posts.jsonl, sort: at, prefix: site, redis: '%s', listings: [{name: a}, {name: b}]}";
    job = Files.writeString(folder.resolve("site.yaml"), yaml.formatted(SERVER.uri()));
    Path posts = Files.writeString(folder.resolve("posts.jsonl"), "{\"at\":1}");
    assertThat(Cli.run("build", "--job", job).exit()).isZero();
    Cli.run("build", posts, "--name=other", "--sort=at", "--prefix=site", "--redis", SERVER.uri());
  }

  @Test
  void rollsBackResumesAndDropsThemAllWithoutTheirSource() throws IOException {
    List<String> first = List.of(current("a"), current("b"));
    Files.writeString(folder.resolve("posts.jsonl"), "{\"at\":2}");
    assertThat(Cli.run("build", "--job", job).exit()).isZero();
    Files.delete(folder.resolve("posts.jsonl"));

    assertThat(Cli.run("rollback", "--job", job).exit()).isZero();
    assertThat(List.of(current("a"), current("b"))).isEqualTo(first);
    assertThat(
            Cli.run("status", "--job", job, "--json")
                .json()
                .get("listings")
                .findValuesAsText("listing"))
        .containsOnly("a", "b");
    assertThat(Cli.run("resume", "--job", job).out()).contains("a is no longer", "b is no longer");
    assertThat(Cli.run("drop", "--job", job).exit()).isZero();
    assertThat(SERVER.sync().smembers("site:listings")).containsExactly("other");
  }

  @Test
  void aListingThatFailsDoesNotStopTheOthers() {
    Cli.run("drop", "a", "--prefix=site", "--redis", SERVER.uri());

    Cli.Result result = Cli.run("drop", "--job", job);

    assertThat(result.exit()).isEqualTo(5);
    assertThat(result.out()).isEqualTo("Dropped b.\n");
  }

  @Test
  void theCommandLineOverridesTheFileAndNamesCannotGoWithIt() {
    assertThat(Cli.run("drop", "--job", job, "--prefix", "elsewhere").exit()).isEqualTo(5);
    assertThat(Cli.run("drop", "a", "--job", job).exit()).isEqualTo(2);
    assertThat(Cli.run("drop").exit()).isEqualTo(2);
    assertThat(current("a")).isNotNull();
  }

  @Test
  void theSummarySaysOnceWhatDiffersFromTheLastBuild() throws IOException {
    assertThat(Cli.run("build", "--job", job, "--keep=5").out())
        .contains("changed: --keep was 1, and is now 5");
    Path other = Files.writeString(folder.resolve("other.jsonl"), "{\"n\":1}");

    assertThat(Cli.run("build", other, "--job", job, "--sort=n", "--compact").out())
        .contains(
            "--keep was 5, and is now 1",
            "--sort was at, and is now n",
            "--compact was not given, and is now given")
        .containsPattern("the source was .*posts.jsonl, and is now .*other.jsonl");
    assertThat(Cli.run("build", other, "--job", job, "--sort=n", "--compact").out())
        .contains("unchanged")
        .doesNotContain("changed: --", "changed: the");
  }

  @Test
  void aVariableGivesTheDefaultPrefix() throws Exception {
    ProcessBuilder page = Cli.process(List.of(), "page", "a", "--redis", SERVER.uri());
    page.environment().put("PREPAGE_PREFIX", "site");

    assertThat(page.start().inputReader().readLine()).contains(current("a"));
  }

  private static String current(String listing) {
    return SERVER.sync().get("site:{" + listing + "}:current");
  }
}
