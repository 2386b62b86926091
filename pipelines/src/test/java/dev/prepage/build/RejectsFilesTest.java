package dev.prepage.build;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.prepage.model.listing.Listing;
import dev.prepage.store.file.FileSource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RejectsFilesTest {
  @TempDir Path folder;
  private Path posts;

  @BeforeEach
  void writePosts() throws IOException {
    posts = Files.writeString(folder.resolve("posts.jsonl"), "{\"at\":1}\n{\"at\":\n{\"at\":2}\n");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "key-1\nkey-2\n",
        "source: posts.jsonl\n",
        "{\"place\":\"Paris\",\"cause\":\"flood\",\"year\":1910}\n",
        "{\"place\":\"a:1\",\"cause\":\"cut short\"}\nmy notes\n"
      })
  void aFileWithAnotherPurposeStays(String content) throws IOException {
    Path file = Files.writeString(folder.resolve("mine"), content);

    assertThatThrownBy(() -> build(file).dryRun()).hasMessageContaining("not a list of rejects");
    assertThat(file).hasContent(content);
  }

  @Test
  void aNewFileAnEmptyOneAndAnEarlierListAreReplaced() throws IOException {
    Path empty = Files.createFile(folder.resolve("empty"));
    Path fresh = folder.resolve("fresh");
    for (Path file : List.of(empty, fresh, fresh)) {
      build(file).dryRun().orThrow();
      assertThat(Files.readAllLines(file)).singleElement().asString().contains("posts.jsonl");
    }
  }

  @Test
  void aFileThatAppearsBetweenRunsStays() throws IOException {
    Path file = folder.resolve("late");
    Build build = build(file);
    Files.writeString(file, "mine");

    assertThatThrownBy(build::dryRun).hasMessageContaining("not a list of rejects");
    assertThat(file).hasContent("mine");
  }

  @Test
  void aSourceIsRefusedUnderAnyName() throws IOException {
    Path link = Files.createSymbolicLink(folder.resolve("link"), posts);

    assertThatThrownBy(() -> build(posts)).hasMessageContaining("among the files to read");
    assertThatThrownBy(() -> build(link)).hasMessageContaining("among the files to read");
  }

  @Test
  void twoListingsCannotShareOne() {
    Listing other = Listing.named("other").sort("at").rejects(folder.resolve("./bad")).build();

    assertThatThrownBy(() -> build(folder.resolve("bad")).listing(other))
        .hasMessageContaining("file of its own");
  }

  private Build build(Path rejects) {
    return Build.from(FileSource.of(List.of(posts.toString())))
        .listing(Listing.named("posts").sort("at").maxRejects("5").rejects(rejects).build());
  }
}
