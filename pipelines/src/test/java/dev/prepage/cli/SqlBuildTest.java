package dev.prepage.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.prepage.ManualPage;
import dev.prepage.store.jdbc.SqlServer;
import dev.prepage.store.redis.RedisServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The manual's site in PostgreSQL. */
class SqlBuildTest {
  @AutoClose private static final RedisServer REDIS = RedisServer.start();
  @AutoClose private static final SqlServer DATABASE = SqlServer.postgresql();

  @TempDir static Path folder;
  private static Path job;
  private static Cli.Result built;

  @BeforeAll
  static void buildTheSite() throws IOException {
    ManualPage manual = ManualPage.read(Path.of("../docs/sql.md"));
    DATABASE.execute(
        manual.example("sql", "CREATE TABLE"),
        """
        INSERT INTO posts VALUES
          (1, 'Rules',   '{site}',           true,  99, now() - interval '300 days'),
          (2, 'part 10', '{gardening,site}', false,  5, now() - interval '3 days'),
          (3, 'Part 9',  '{gardening}',      NULL,   7, now() - interval '2 days'),
          (4, 'Érable',  '{}',               false,  5, now() - interval '1 day')
        """);
    String yaml =
        manual.example("yaml", "listings").replaceFirst("jdbc:.*", DATABASE.urlWithPassword());
    job = Files.writeString(folder.resolve("site.yaml"), yaml);
    built = run("build", "--job", job);
    assertThat(built.exit()).as(built.err()).isZero();
  }

  @Test
  void eachListingHasItsOrder() {
    assertThat(keys("page", "front")).containsExactly("1", "4", "3", "2");
    assertThat(keys("page", "top")).containsExactly("3", "4", "2");
    assertThat(keys("page", "by-tag", "--group", "gardening")).containsExactly("3", "2");
    assertThat(keys("page", "a-to-z")).containsExactly("4", "3", "2", "1");
  }

  @Test
  void aQueryThatFailsMidwayPublishesNothing() {
    String before = run("page", "front").out();
    String failing = "SELECT n AS id, 1 / (5000 - n) AS score FROM generate_series(1, 9000) n";

    Cli.Result result =
        run(
            "build",
            DATABASE.urlWithPassword(),
            "--query",
            failing,
            "--name=front",
            "--sort=score");

    assertThat(result.exit()).isEqualTo(1);
    assertThat(result.err())
        .contains("failed after", "division by zero")
        .doesNotContain("\tat ", SqlServer.PASSWORD);
    assertThat(run("page", "front").out()).isEqualTo(before);
  }

  @Test
  void thePasswordIsNeitherPrintedNorStored() {
    Cli.Result misplaced = run("page", "front", DATABASE.urlWithPassword());

    assertThat(misplaced.exit()).isEqualTo(2);
    assertThat(built + " " + misplaced + REDIS.sync().hgetall("prepage:{front}:history"))
        .contains("jdbc:postgresql://")
        .doesNotContain(SqlServer.PASSWORD);
  }

  private static List<String> keys(Object... args) {
    return run(args).json().get("entries").findValuesAsText("key");
  }

  private static Cli.Result run(Object... args) {
    return Cli.run(Stream.concat(Stream.of(args), Stream.of("--redis", REDIS.uri())).toArray());
  }
}
