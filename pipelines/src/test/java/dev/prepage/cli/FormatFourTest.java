package dev.prepage.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.prepage.store.redis.RedisServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Every release must handle the first live listings. {@code format-4.jsonl} must never be
 * regenerated. Its "news" was built from posts 1 to 5. Then 6 was put, 1 edited and 4 removed, a
 * second build read 6 as well, and a follower removed 3 and kept one message aside.
 */
class FormatFourTest {
  @AutoClose private static final RedisServer SERVER = RedisServer.start();

  private final StoredFixture stored = new StoredFixture(SERVER, "format-4.jsonl");
  @TempDir Path folder;

  @BeforeEach
  void restore() throws IOException {
    stored.restore();
  }

  @Test
  void theOverlayIsRead() {
    assertShowsTheChanges();
    assertThat(stored.run("locate", "news", 2, "--json").json().findValuesAsText("position"))
        .contains("3", "1");
    assertThat(stored.run("status", "news", "--json").json().get("live").toString())
        .contains("\"changes\":4,", "\"removals\":2,", "\"unread\":1,", "\"lagSeconds\":0.0");
  }

  @Test
  void theLogIsReplayedByARollbackAndABuild() throws IOException {
    stored.run("rollback", "news");
    assertShowsTheChanges();

    stored.run("resume", "news");
    Path file = write(post(1, 1, 1), post(3, 1, 3), post(4, 1, 4), post(6, 1, 6), post(7, 1, 2));
    String options =
        "--name news --key id --sort at --group-by tags --latest-by v --live --rewind 36500d";
    stored.run(Stream.concat(Stream.of("build", file), Stream.of(options.split(" "))).toArray());
    assertThat(stored.ids("page", "news", "--group", "a")).containsExactly("1", "6", "7");
  }

  @Test
  void itsRulesAndItsIndexJudgeFurtherPuts() throws IOException {
    Path puts = write(post(1, 1, 9), post(2, 0, 9), post(3, 1, 8));

    assertThat(stored.run("put", "news", puts).out()).contains("skipped 2");
    assertThat(stored.ids("page", "news", "--group", "a")).containsExactly("3", "1");
  }

  @Test
  void dropLeavesOnlyTheApplicationsStream() {
    stored.run("drop", "news");

    assertThat(SERVER.sync().keys("*")).containsExactly("changes");
  }

  private void assertShowsTheChanges() {
    assertThat(stored.ids("page", "news", "--group", "a", "--offset", 0, "--count", 9))
        .containsExactly("1", "6", "2");
    assertThat(stored.run("groups", "news").json().findValues("group"))
        .map(group -> group.get(0).asText())
        .containsExactly("a", "new", "zoé");
  }

  private static String post(int id, int version, int day) {
    return "{\"id\":%s,\"v\":%s,\"tags\":[\"a\"],\"at\":\"2021-03-0%sT05:06:07Z\"}"
        .formatted(id, version, day);
  }

  private Path write(String... posts) throws IOException {
    return Files.write(folder.resolve("posts.jsonl"), List.of(posts));
  }
}
