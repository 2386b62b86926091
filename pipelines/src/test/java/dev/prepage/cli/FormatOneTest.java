package dev.prepage.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.prepage.reader.PageReader;
import dev.prepage.store.redis.RedisServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Every release must handle what the first one left in Redis. {@code format-1.jsonl} is such a
 * dump, and must never be regenerated. Its "authors" has a current, an earlier and a retired
 * generation, and one whose build was cut off.
 */
class FormatOneTest {
  private static final String CURRENT = "vf9k4phmfdhs";
  private static final String EARLIER = "er8tba6qm7ys";
  private static final String CUT_OFF = "fc04kvsnzj4n";

  @AutoClose private static final RedisServer SERVER = RedisServer.start();

  private final StoredFixture stored = new StoredFixture(SERVER, "format-1.jsonl");

  @BeforeEach
  void restore() throws IOException {
    stored.restore();
  }

  @Test
  void pagesAndGroupsAreRead() {
    assertThat(stored.ids("page", "news")).containsExactly("5", "4");
    assertThat(stored.ids("page", "news", "--offset", 1, "--count", 3))
        .containsExactly("4", "3", "2");
    assertThat(stored.ids("page", "news", "--at", "2021-03-03T05:06:07Z"))
        .containsExactly("3", "2");
    assertThat(stored.ids("page", "authors", 2, "--group", "a:{b}%")).containsExactly("1");
    assertThat(stored.ids("page", "authors", "--group", "zoé")).containsExactly("4", "2");
  }

  @Test
  void theIndexIsRead() {
    try (PageReader reader = PageReader.open(SERVER.uri())) {
      var place = reader.listing("authors").locate("zoé", "2").orElseThrow().places().get(0);
      assertThat(place.group()).containsExactly("zoé");
      assertThat(place.position()).isEqualTo(2);
      for (int n = 1; n <= 64; n++) {
        var location = reader.listing("numbers").locate(Integer.toString(n)).orElseThrow();
        assertThat(location.places().get(0).position()).isEqualTo(n);
      }
    }
  }

  @Test
  void theHistoryIsReadAndRolledBack() {
    assertThat(stored.run("status", "news").out()).contains("FAILING", "has shrunk");
    assertThat(
            stored
                .run("status", "authors", "--json")
                .json()
                .get("generations")
                .findValuesAsText("generation"))
        .containsExactly(CURRENT, EARLIER);
    stored.run("rollback", "authors");
    assertThat(stored.ids("page", "authors", "--group", "a:{b}%")).containsExactly("3", "1");
    assertExpiring(CURRENT);
  }

  @Test
  void aBuildCleansUp(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("one.jsonl"), "{\"n\":1}");
    stored.run("build", file, "--name", "authors", "--sort", "n", "--allow-shrink", "--keep", 0);
    assertThat(keysOf(CUT_OFF)).isEmpty();
    assertExpiring(CURRENT);
    assertExpiring(EARLIER);
  }

  @Test
  void dropLeavesNothing() {
    List.of("news", "authors", "numbers").forEach(name -> stored.run("drop", name));
    assertThat(SERVER.sync().keys("*")).isEmpty();
  }

  private static void assertExpiring(String generation) {
    assertThat(keysOf(generation)).isNotEmpty().allMatch(key -> SERVER.sync().ttl(key) > 0);
  }

  private static List<String> keysOf(String generation) {
    return SERVER.sync().keys("prepage:authors:" + generation + ":*");
  }
}
