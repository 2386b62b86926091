package dev.prepage.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.prepage.reader.Entry;
import dev.prepage.reader.PageReader;
import dev.prepage.store.redis.RedisServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * {@code format-2.jsonl} must never be regenerated. Its "front" is sorted by {@code pinned?,at},
 * and its "titles" by {@code title:natural:asc}.
 */
class FormatTwoTest {
  @AutoClose private static final RedisServer SERVER = RedisServer.start();

  private final StoredFixture stored = new StoredFixture(SERVER, "format-2.jsonl");

  @BeforeEach
  void restore() throws IOException {
    stored.restore();
  }

  @Test
  void isReadAndSearched() {
    String cursor =
        stored.run("page", "front", "--offset", 0, "--count", 3).json().get("next").asText();

    assertThat(stored.ids("page", "front")).containsExactly("4", "1");
    assertThat(stored.ids("page", "front", "--cursor", cursor)).containsExactly("3", "2");
    assertThat(stored.ids("page", "front", "--at", "false")).containsExactly("5", "3");
    assertThat(stored.ids("page", "titles", "--at", "v1.10")).containsExactly("4", "1");
    try (PageReader reader = PageReader.open(SERVER.uri())) {
      Entry entry = reader.listing("front").locate("3").orElseThrow().entry();
      assertThat(entry.sortValues())
          .containsExactly(Optional.empty(), Optional.of("2021-03-03T05:06:07Z"));
    }
  }

  @Test
  void givesWayToFormatOneAndIsRolledBackTo(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("one.jsonl"), "{\"id\":9}");

    stored.run("build", file, "--name", "titles", "--sort", "id", "--allow-shrink");
    assertThat(formatOf("titles")).isEqualTo(1);
    stored.run("rollback", "titles");

    assertThat(formatOf("titles")).isEqualTo(2);
    assertThat(stored.ids("page", "titles")).containsExactly("3", "2");
    List.of("front", "titles").forEach(name -> stored.run("drop", name));
    assertThat(SERVER.sync().keys("*")).isEmpty();
  }

  private static int formatOf(String listing) {
    try (PageReader reader = PageReader.open(SERVER.uri())) {
      return reader.listing(listing).meta().format();
    }
  }
}
