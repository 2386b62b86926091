package dev.prepage.store.file;

import static dev.prepage.model.PrepageException.Kind.FAILED;
import static dev.prepage.model.PrepageException.Kind.REFUSED;
import static dev.prepage.store.file.Refusals.assertFails;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import com.github.luben.zstd.Zstd;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A folder or a glob gives all of its data, or fails. */
class WholeFoldersTest {
  @TempDir Path folder;

  @Test
  void readsPartsOfEveryCompressionTogether() throws IOException {
    Files.write(folder.resolve("part-1.jsonl.gz"), Reading.gzip("1"));
    Files.write(folder.resolve("part-2.jsonl.zst"), Zstd.compress("2".getBytes(UTF_8)));
    create("part-3.jsonl", "README", "_SUCCESS");

    assertThat(read("")).containsExactly("1", "2", "part-3.jsonl");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "part-2.jsonl.bz2", "more.JSON.xz", "sub/more.ndjson.lz4", "part-2.jsonl.gz.gpg",
        "part-1.jsonl.1", "part-1.jsonl-20240101.gz", "part-2.jsonl.part", "part-2.json.txt",
        "part-2.gz", "part-2.snappy.parquet", "part-2"
      })
  void refusesAFileThatIsNamedLikeAPart(String name) throws IOException {
    create("part-1.jsonl", name);

    assertFails(source(""), REFUSED, name);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "part-2.csv",
        "part-2.jpg",
        "part-1.parquet",
        "photos.zip",
        "part-1.jsonl.md5",
        "part-1.jsonl.tmp",
        "part-2.jsonl.bak",
        "part-1.jsonl~",
        "_temporary/0/part-2.jsonl",
        "_delta_log/000.json"
      })
  void passesOverWhatIsNoPart(String name) throws IOException {
    create("part-1.jsonl", name);

    assertThat(read("")).containsExactly("part-1.jsonl");
    assertThat(source("").scan().events().get(FileScan.PASSED_OVER)).isOne();
  }

  @Test
  void wildcardsPassOverWorkFoldersOnly() throws IOException {
    create("_posts/a.json", "_temporary/b.json");

    assertThat(read("*/*.json")).containsExactly("_posts/a.json");
    assertThat(read("**/*.json")).containsExactly("_posts/a.json");
    assertThat(read("_temporary")).containsExactly("_temporary/b.json");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "*/p.jsonl", "**/*.jsonl", "{a,c}/p.jsonl", "*"})
  void failsOnALinkToNothing(String argument) throws IOException {
    create("a/p.jsonl");
    Files.createSymbolicLink(folder.resolve("c"), folder.resolve("unmounted"));

    assertFails(source(argument), FAILED, folder + "/c");
  }

  @Test
  void failsOnAMatchThatIsALinkToNothing() throws IOException {
    create("a/p.jsonl", "b/other.txt");
    Files.createSymbolicLink(folder.resolve("b/p.jsonl"), folder.resolve("gone"));

    assertFails(source("*/p.jsonl"), FAILED, "b/p.jsonl: it is a link to nothing");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ' ',
      value = {
        "*/p.jsonl ---------",
        "{a,b}/p.jsonl ---------",
        "**/p.jsonl --x------",
        "*/*.jsonl r--------",
        "/ r--------"
      })
  void failsOnAFolderThatCannotBeRead(String argument, String permissions) throws IOException {
    create("a/p.jsonl", "b/p.jsonl");
    Path closed = folder.resolve("b");
    Files.setPosixFilePermissions(closed, PosixFilePermissions.fromString(permissions));
    assumeFalse(Files.isWritable(closed), "root can read everything");

    assertFails(source(argument), FAILED, closed.toString(), "permission denied");
  }

  @Test
  void aChoiceWithoutWildcardsMustExist() throws IOException {
    create("a/p.jsonl");

    assertFails(source("{a,b}/p.jsonl"), FAILED, "b/p.jsonl: no such file");
    assertThat(read("a/*.{json,jsonl}")).containsExactly("a/p.jsonl");
  }

  @Test
  void anyFoldersFollowsLinksOnce() throws IOException {
    create("data/a.jsonl", "elsewhere/b.jsonl");
    Files.createSymbolicLink(folder.resolve("data/c"), folder.resolve("elsewhere"));
    Files.createSymbolicLink(folder.resolve("data/loop"), folder.resolve("data"));

    assertThat(read("data/**/*.jsonl")).containsExactly("data/a.jsonl", "elsewhere/b.jsonl");
  }

  @Test
  void aFolderGivesItsTablesIfItHasNoJsonOrTheFormatSaysSo() throws IOException {
    Files.writeString(folder.resolve("a.csv"), "id\n1\n");
    assertThat(read("")).containsExactly("{\"id\":\"1\"}");

    create("manifest.json");
    assertThat(read("")).containsExactly("manifest.json");
    assertThat(Reading.of(source("").format(FileFormat.CSV)).records)
        .hasSize(1)
        .first()
        .isEqualTo("{\"id\":\"1\"}");
  }

  @Test
  void knowsWhichFilesItWouldRead() {
    assertThat(source("").reads(folder.resolve("new/x.jsonl.zst"))).isTrue();
    assertThat(source("").reads(folder.resolve("x.txt"))).isFalse();
    assertThat(source("**/*.{txt,log}").reads(folder.resolve("x.txt"))).isTrue();
    assertThat(source("e*").reads(folder.resolve("exports/x.json"))).isTrue();
    assertThat(source("*.json").reads(folder.resolve("sub/x.json"))).isFalse();
  }

  @Test
  void refusesFilesWhoseNewestIsTooOld() throws IOException {
    create("a.json", "b.json");
    Instant newest = Instant.ofEpochSecond(Instant.now().getEpochSecond() - 7_200);
    Files.setLastModifiedTime(folder.resolve("a.json"), FileTime.from(newest));
    Files.setLastModifiedTime(folder.resolve("b.json"), FileTime.from(Instant.EPOCH));

    assertThat(source("").maxSourceAge(Duration.ofHours(3)).scan().writtenAt()).contains(newest);
    assertFails(
        source("").maxSourceAge(Duration.ofHours(1)), REFUSED, "a.json", "--max-source-age 1h");
  }

  /** Each file's one record is its name. */
  private void create(String... names) throws IOException {
    for (String name : names) {
      Files.createDirectories(folder.resolve(name).getParent());
      Files.writeString(folder.resolve(name), name);
    }
  }

  private List<String> read(String argument) {
    return Reading.of(source(argument)).records;
  }

  private FileSource source(String argument) {
    return FileSource.of(List.of(folder + "/" + argument));
  }
}
