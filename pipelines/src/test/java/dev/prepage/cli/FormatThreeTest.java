package dev.prepage.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.prepage.compact.KeyAudit;
import dev.prepage.reader.ListingReader;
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
 * Every release must handle the first compact listings. {@code format-3.jsonl} must never be
 * regenerated. Its "authors" has 400 posts in a current, an earlier and a retired generation, and
 * one whose build was cut off. They differ in the version of post 400, and share the rest.
 */
class FormatThreeTest {
  private static final String CUT_OFF = "mhhg79japsep";

  @AutoClose private static final RedisServer SERVER = RedisServer.start();
  @AutoClose private static final KeyAudit AUDIT = new KeyAudit(SERVER.uri());

  private final StoredFixture stored = new StoredFixture(SERVER, "format-3.jsonl");

  @BeforeEach
  void restore() throws IOException {
    stored.restore();
  }

  @Test
  void pagesAndGroupsAreRead() {
    assertThat(stored.ids("page", "news")).containsExactly("5", "4");
    assertThat(stored.ids("page", "news", "--offset", 1, "--count", 3))
        .containsExactly("4", "3", "2");
    assertThat(stored.ids("page", "authors", 2, "--group", "a:{b}%")).containsExactly("393", "390");
    assertThat(stored.ids("page", "authors", "--group", "zoé", "--at", "2021-03-04T05:01:40Z"))
        .containsExactly("100", "97");
    assertThat(stored.run("groups", "authors").json().findValuesAsText("totalEntries"))
        .containsExactly("133", "133", "134");
  }

  @Test
  void theIndexIsRead() {
    try (PageReader reader = PageReader.open(SERVER.uri())) {
      ListingReader authors = reader.listing("authors");
      for (int id = 1; id <= 400; id++) {
        String author = List.of("a:{b}%", "zoé", "al").get(id % 3);
        var place = authors.locate(author, Integer.toString(id)).orElseThrow().places().get(0);
        assertThat(place.group()).containsExactly(author);
        assertThat(place.position()).isEqualTo((400 - id) / 3 + 1);
      }
    }
  }

  @Test
  void itIsRolledBack() {
    assertThat(versionOfTheNewest()).isEqualTo(3);
    stored.run("rollback", "authors");
    assertThat(versionOfTheNewest()).isEqualTo(2);
    assertThat(AUDIT.lasting("authors"))
        .filteredOn(key -> !key.contains(CUT_OFF))
        .hasSameElementsAs(AUDIT.reached("authors"));
  }

  @Test
  void aBuildCleansUp(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("one.jsonl"), "{\"n\":1}");
    stored.run("build", file, "--name", "authors", "--sort", "n", "--allow-shrink", "--keep", 0);
    assertThat(SERVER.sync().keys("prepage:authors:" + CUT_OFF + ":*")).isEmpty();
    assertThat(AUDIT.lasting("authors")).isEmpty();
  }

  @Test
  void dropLeavesNothing() {
    List.of("news", "authors").forEach(name -> stored.run("drop", name));
    assertThat(SERVER.sync().keys("*")).isEmpty();
  }

  private int versionOfTheNewest() {
    return stored
        .run("page", "authors", "--group", "zoé")
        .json()
        .at("/entries/0/value/version")
        .asInt();
  }
}
