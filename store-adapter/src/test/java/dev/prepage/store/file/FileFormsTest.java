package dev.prepage.store.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.luben.zstd.Zstd;
import dev.prepage.model.Limits;
import dev.prepage.model.PrepageException;
import dev.prepage.store.file.content.Window;
import dev.prepage.store.source.PartitionReader;
import dev.prepage.store.source.Scan;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FileFormsTest {
  private static final String A = "{\"a\":1}";
  private static final String B = "{\"b\":\"}{\\\"\"}";
  private static final String C = "{\"c\":{}}";

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "A\nB\nC\n",
        "A\r\nB\r\nC",
        "A\rB\rC\r",
        "\ufeffA\n\n  \nB  \n\ufeffC\n\n",
        "ABC",
        "A B\tC",
        "A,\nB,\nC\n",
        "[A,B,C]",
        "\ufeff [\r\n  A,\r\n  B,\r\n  C,\r\n]\r\n",
        "[A\n,B\n,C]",
        "[A][]\n[B]C",
        "A\n[B,\nC]"
      })
  void everyFormGivesTheSameRecords(String form) throws IOException {
    assertThat(read(form).records).containsExactly(A, B, C);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{\"x\":\"cut",
        "{\"x\":\"cut\\",
        "{\"x\":",
        "{\"x\":[",
        "{\"x\":1,",
        "{\"x\":{\"y\":1}",
        "{\"x\":1}}",
        "{\"x\":1]",
        "{\"x\":1} rubbish",
        "{\"x\":1},{\"x\":2}",
        "\"x\":{\"y\":1}}",
        "{",
        "}",
        "]",
        "[1,",
        "[INFO] exported, done",
        "id,title"
      })
  void aBrokenLineCostsOnlyItself(String broken) throws IOException {
    Reading read = read(String.join("\n", broken, A, broken, broken, B, C, broken));

    assertThat(read.records).containsExactly(broken, A, broken, broken, B, C, broken);
    assertThat(read.lines).containsExactly("1", "2", "3", "4", "5", "6", "7");
  }

  @Test
  void aBrokenPrettyPrintedObjectGivesNoneOfItsInnerObjects() throws IOException {
    String broken = "{\n    \"title\": \"cut,\n    \"tags\": [\n      {\"x\":1}\n    ]\n  }";

    Reading read = read("[\n  A,\n  " + broken + ",\n  B\n]\n");

    assertThat(read.records).containsExactly(A, broken + ",", B);
    assertThat(read.lines).containsExactly("2", "3", "9");
  }

  @Test
  void aBrokenElementOfAnArrayWithOneALineCostsOnlyItself() throws IOException {
    assertThat(read("[\nA,\n{\"x\":1,\nB,\nC\n]").records).containsExactly(A, "{\"x\":1,", B, C);
  }

  @ParameterizedTest
  @ValueSource(strings = {"2021", "\"quoted\"", "[1]", "true", "x\",\"c\":[\n  {\"at\":1}\n]"})
  void whatStandsInsideABrokenEntryIsNoEntry(String inside) throws IOException {
    String broken = "{\"t\":\"first line";

    Reading read = read(broken + "\n" + inside + "\nlast\"}\nA\n7");

    assertThat(read.records)
        .filteredOn(record -> !record.equals(Reading.UNREADABLE))
        .containsExactly(broken, A, "7");
  }

  @Test
  void aColumnCountsCharactersFromTheStartOfTheLine() throws IOException {
    try (Scan scan = Reading.source(write("\ufeff[{\"é\":1}, {x}]".getBytes(UTF_8))).scan()) {
      assertThat(scan.cause(0, 14, "not JSON at column 2: x"))
          .isEqualTo("not JSON at column 12: x");
    }
  }

  @Test
  void zstdIsReadInAllItsFramesAndFailsIfCutInsideOne() throws IOException {
    byte[] frame = Zstd.compress((A + "\n").getBytes(UTF_8));
    byte[] both = Arrays.copyOf(frame, 2 * frame.length);
    System.arraycopy(frame, 0, both, frame.length, frame.length);

    assertThat(Reading.of(write(both)).records).containsExactly(A, A);
    for (int length = 0; length < both.length; length++) {
      Path file = Files.write(folder.resolve("a.json.zst"), Arrays.copyOf(both, length));
      if (length != frame.length) {
        assertThatThrownBy(() -> Reading.of(file), "cut at %d", length)
            .hasMessageContainingAll("a.json.zst", "zstd data is truncated");
      }
    }
    both[frame.length]++;
    assertThatThrownBy(() -> Reading.of(write(both))).hasMessageContaining("zstd data is damaged");
  }

  @Test
  void anObjectMayGoOnAfterALineThatLooksComplete() throws IOException {
    String wrapped = "{\"x\":{\"y\":1}\n,\"z\":\n{\"w\":2}\n}";

    assertThat(read("A\n" + wrapped + "\nB").records).containsExactly(A, wrapped, B);
  }

  @Test
  void linesThatAreArraysOfPlainValuesAreRecords() throws IOException {
    assertThat(read("[\"a\",1]\n[2,3]\n").records).containsExactly("[\"a\",1]", "[2,3]");
  }

  @Test
  void aRecordFarIntoALineHasAColumn() throws IOException {
    assertThat(read("[A," + " ".repeat(100) + "null]").lines).containsExactly("1", "1:110");
  }

  @ParameterizedTest
  @ValueSource(strings = {"[", "[A,B", "[A,\nB,\n", "[A,{\"x\":\"cu"})
  void aTruncatedArrayFailsWhateverRejectsAreAllowed(String truncated) {
    assertThatThrownBy(() -> read(truncated))
        .isInstanceOf(PrepageException.class)
        .hasMessageContaining("never closed");
  }

  @Test
  void manyUnclosedLinesAreNotFollowedAgainAndAgain() throws IOException {
    assertThat(read("{\"x\":[\n".repeat(200_000)).records).hasSize(200_000);
  }

  @ParameterizedTest
  @ValueSource(strings = {"A\nX\nB\n", "[A,X,B]", "AXB", "[\n  A,\n  X,\n  B\n]"})
  void anOversizeRecordCostsOnlyItself(String form) throws IOException {
    String huge = "{\"x\":\"" + "}".repeat(Limits.ENTRY_BYTES + 500_000) + "\"}";

    assertThat(read(form.replace("X", huge)).records).containsExactly(A, Reading.TOO_LARGE, B);
  }

  @Test
  void theSizeLimitIsExact() throws IOException {
    String largest = "{\"x\":\"" + "y".repeat(Limits.ENTRY_BYTES - 8) + "\"}";

    Reading read = read(largest + "\r\n" + largest.replace("x", "xx") + "\r\nA");

    assertThat(read.records.stream().map(String::length))
        .containsExactly(Limits.ENTRY_BYTES, Reading.TOO_LARGE.length(), A.length());
  }

  @Test
  void anEndlessLineIsReportedBeforeItIsSkipped() throws IOException {
    var endless = new ByteArrayOutputStream();
    endless.write(Reading.gzip("{\"x\":\""));
    byte[] megabyte = Reading.gzip("y".repeat(1 << 20));
    for (int i = 0; i < 1_000; i++) {
      endless.write(megabyte);
    }
    Scan scan = Reading.source(write(endless.toByteArray())).scan();
    var read = new Reading(scan);

    int batches = 0;
    try (PartitionReader reader = scan.partitions().get(0).open()) {
      while (read.records.isEmpty() && reader.readBatch(read)) {
        batches++;
      }
    }

    assertThat(read.records).containsExactly(Reading.TOO_LARGE);
    assertThat(batches).isEqualTo(Limits.ENTRY_BYTES / Window.READ_BYTES + 1);
  }

  @Test
  void gzipMembersAndPaddingAreReadWhateverTheFileIsCalled() throws IOException {
    var members = new ByteArrayOutputStream();
    for (String text : new String[] {A + "\n{\"c\"", "", ":{}}\n", "{}"}) {
      members.write(Reading.gzip(text));
    }
    members.write(new byte[512]);

    assertThat(Reading.of(write(members.toByteArray())).records).containsExactly(A, C, "{}");
  }

  @Test
  void gzipCutAnywhereButBetweenMembersFails() throws IOException {
    byte[] member = Reading.gzip(A + "\n");
    byte[] both = Arrays.copyOf(member, 2 * member.length);
    System.arraycopy(member, 0, both, member.length, member.length);

    for (int length = 2; length < both.length; length++) {
      Path file = write(Arrays.copyOf(both, length));
      if (length != member.length) {
        assertThatThrownBy(() -> Reading.of(file), "cut at %d", length)
            .isInstanceOf(PrepageException.class)
            .hasMessageContainingAll(file.toString(), "truncated");
      }
    }
  }

  @Test
  void gzipWithTrailingRubbishOrAWrongChecksumFails() throws IOException {
    byte[] member = Reading.gzip(A + "\n");
    byte[] withRubbish = Arrays.copyOf(member, member.length + B.length());
    System.arraycopy(B.getBytes(UTF_8), 0, withRubbish, member.length, B.length());
    member[member.length - 6]++;

    assertThatThrownBy(() -> Reading.of(write(withRubbish))).hasMessageContaining("is not gzip");
    assertThatThrownBy(() -> Reading.of(write(member))).hasMessageContaining("damaged");
  }

  @ParameterizedTest
  @ValueSource(strings = {"x-UTF-16LE-BOM", "UTF-16", "UTF-16LE", "UTF-16BE", "UTF-32LE"})
  void wideTextIsNamed(String charset) {
    assertThatThrownBy(() -> Reading.of(write(A.getBytes(Charset.forName(charset)))))
        .hasMessageContainingAll("UTF-16", "save it as UTF-8");
  }

  @Test
  void otherFormatsAreNamed() {
    assertThatThrownBy(() -> read("id;title\r\n1;x\r\n")).hasMessageContaining("CSV");
    assertThatThrownBy(() -> read("PK\3\4....")).hasMessageContaining("zip");
  }

  private Reading read(String form) throws IOException {
    return Reading.of(write(form.replace("A", A).replace("B", B).replace("C", C).getBytes(UTF_8)));
  }

  private Path write(byte[] bytes) throws IOException {
    return Files.write(folder.resolve("bucket.json"), bytes);
  }
}
