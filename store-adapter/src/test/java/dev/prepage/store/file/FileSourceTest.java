package dev.prepage.store.file;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.prepage.model.PrepageException;
import dev.prepage.store.file.content.Window;
import dev.prepage.store.source.BucketMovedException;
import dev.prepage.store.source.PartitionReader;
import dev.prepage.store.source.Scan;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Which files are read, in which order, and what happens when they change. */
class FileSourceTest {
  @TempDir Path folder;

  @Test
  void readsAFoldersJsonFilesInNaturalOrderAndCountsTheOthers() throws IOException {
    create("p-10.jsonl", "p-9.NDJSON", "p-009/x.json", "a b.json", "_SUCCESS", "._a.json", "n.txt");
    create(".cache/old.json");
    Files.createSymbolicLink(folder.resolve("loop"), folder);

    assertThat(read("")).containsExactly("a b.json", "p-9.NDJSON", "p-009/x.json", "p-10.jsonl");
    assertThat(source("").scan().events().get(FileScan.PASSED_OVER)).isEqualTo(4);
  }

  @Test
  void readsArgumentsInTheirOrderAndEachFileOnce() throws IOException {
    create("a.json", "b.json", "c.txt");

    assertThat(read("c.txt", "b.json", "*.json", "./b.json"))
        .containsExactly("c.txt", "b.json", "a.json");
  }

  @Test
  void expandsGlobsAsAShellDoes() throws IOException {
    create("a.json", ".h.json", "d2/b.json", "d10/c.json", "d10/e/f.json", "x[1].json");

    assertThat(read("d*/?.json")).containsExactly("d2/b.json", "d10/c.json");
    assertThat(read("**/{a,f,g,?h}.json")).containsExactly("a.json", "d10/e/f.json");
    assertThat(read("d1*")).containsExactly("d10/c.json", "d10/e/f.json");
    assertThat(read("x[1].json")).containsExactly("x[1].json");
  }

  @Test
  void namesWhatCannotBeRead() throws Exception {
    assertThat(new ProcessBuilder("mkfifo", folder + "/pipe").start().waitFor()).isZero();
    Files.createFile(folder.resolve("empty.json.gz"));

    assertFails("none.json", "none.json: no such file");
    assertFails("*.jsonl", "no file matches");
    assertFails("a[.json", "neither a file nor a glob");
    assertFails("pipe", "give - for standard input");
    assertFails("empty.json.gz", "truncated");
  }

  @Test
  void packsSmallFilesAndStillNamesEachPlace() throws IOException {
    for (int n = 0; n < 100; n++) {
      Files.writeString(folder.resolve(n + ".json"), "\n".repeat(n) + "{}");
    }

    assertThat(source("").scan().partitions()).hasSize(1);
    assertThat(source("").withPartBytes(2_000).scan().partitions()).hasSize(4);
    assertThat(Reading.of(source("").withPartBytes(2_000)).lines)
        .hasSize(100)
        .endsWith("99", "100");
  }

  @Test
  void noticesAFileThatGrowsInMidRead() throws IOException {
    Path file = Files.writeString(folder.resolve("a.json"), "{}\n".repeat(Window.READ_BYTES / 2));
    Scan scan = source("a.json").scan();
    var read = new Reading(scan);

    try (PartitionReader reader = scan.partitions().get(0).open()) {
      reader.readBatch(read);
      Files.writeString(file, "{}\n", APPEND);

      assertThatThrownBy(() -> reader.readBatch(read)).isInstanceOf(BucketMovedException.class);
    }
  }

  @Test
  void noticesAReplacementOfTheSameSizeAndTime() throws IOException {
    create("a.json", "b.json");
    Path file = folder.resolve("a.json");
    Scan scan = source("a.json").scan();

    Files.setLastModifiedTime(folder.resolve("b.json"), Files.getLastModifiedTime(file));
    Files.move(folder.resolve("b.json"), file, REPLACE_EXISTING);

    assertThatThrownBy(new Reading(scan)::toEnd).isInstanceOf(BucketMovedException.class);
  }

  @Test
  void noticesAFileThatDisappears() throws IOException {
    create("a.json");
    Scan scan = source("").scan();

    Files.delete(folder.resolve("a.json"));

    assertThatThrownBy(new Reading(scan)::toEnd).isInstanceOf(BucketMovedException.class);
  }

  private void assertFails(String argument, String message) {
    assertThatThrownBy(() -> read(argument))
        .isInstanceOf(PrepageException.class)
        .hasMessageContaining(message);
  }

  /** Each file's one record is its name. */
  private void create(String... names) throws IOException {
    for (String name : names) {
      Files.createDirectories(folder.resolve(name).getParent());
      Files.writeString(folder.resolve(name), name);
    }
  }

  private List<String> read(String... arguments) {
    return Reading.of(source(arguments)).records;
  }

  private FileSource source(String... arguments) {
    return FileSource.of(Arrays.stream(arguments).map(name -> folder + "/" + name).toList());
  }
}
