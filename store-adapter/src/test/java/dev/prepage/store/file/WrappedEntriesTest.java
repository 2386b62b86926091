package dev.prepage.store.file;

import static dev.prepage.model.PrepageException.Kind.REFUSED;
import static dev.prepage.store.file.Refusals.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.prepage.model.Limits;
import dev.prepage.store.file.content.Window;
import dev.prepage.store.source.Source;
import dev.prepage.store.source.SourceContract;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Files whose entries stand inside a wrapper. */
class WrappedEntriesTest extends SourceContract {
  private static final String A = "{\"at\":\"]}\\\"\"}";
  private static final String B = "{\"at\":[{}]}";

  @TempDir Path folder;

  @Override
  protected Source bucketOf(Map<String, String> values) throws IOException {
    String members =
        values.entrySet().stream()
            .map(each -> "\"" + each.getKey() + "\":" + each.getValue())
            .collect(Collectors.joining(","));
    return Reading.source(
            Files.writeString(folder.resolve("w.json"), "{\"posts\":{" + members + "}}"))
        .entries("posts");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          items     | {"title":"items","items":[A,B],"next":null}
          .items[]  | \ufeff { "x" : {"items":[1]} , "it\\u0065ms" : [ A , B , ] }
          items     | {"items":[A]}{"items":[]} {"items":{}} {"items":[B]}
          items     | [{"items":[A]},{"items":[B]}]
          data.list | {"list":[1],"data":{"n":-1.5e3,"list":[A,B]}}
          /a.b/1    | {"a.b":[[1],[A,B]]}
          1         | [{"page":1},[A,B]]
          .         | [A,B]
          .         | [[A],[],[ B]]
          .         | [A] [B]
          """)
  void everyWrapperGivesTheSameEntries(String path, String form) throws IOException {
    FileSource source = file(form).entries(path);

    assertThat(Reading.of(source).records).containsExactly(A, B);
    assertThat(source.scan().traits().orElseThrow().keyParts()).isZero();
  }

  @Test
  void theNamesOfMembersAreKeys() throws IOException {
    FileSource source = file("[] {\"-Ka\":A,\"\\u00e9\":7}").entries(".");

    assertThat(Reading.of(source).records).containsExactly("-Ka=" + A, "é=7");
    assertThat(source.scan().traits()).isEmpty();
    assertThat(source.traits().keyParts()).isOne();
  }

  @Test
  void rowsOfPlainValuesAreEntriesAndNotPages() throws IOException {
    assertThat(Reading.of(file("[[\"a\",1],[2]]").entries(".")).records)
        .containsExactly("[\"a\",1]", "[2]");
  }

  @Test
  void aDocumentWithoutTheEntriesIsRefused() throws IOException {
    assertFails(
        file("{\"items\":[A]}\n{\"error\":\"slow down\"}").entries("items"),
        REFUSED,
        "w.json:2:1",
        "has no \"items\"; it has \"error\"");
    assertFails(
        file("{\"items\":null}").entries("items"), REFUSED, "w.json:1:10", "an array or an object");
    assertFails(file("{\"i\":[A]}{\"i\":{\"k\":B}}").entries("i"), REFUSED, "an object here");
    assertFails(file("{\"i\":[A B]}").entries("i"), REFUSED, "expected ',' or ']'");
    assertFails(file("{\"i\":[{\"t\":\"a\nb\"}]}").entries("i"), REFUSED, "inside a string");
  }

  @Test
  void aFileCutAnywhereIsRefused() throws IOException {
    String whole = "{\"n\":12,\"items\":[" + A + ", " + B + "],\"next\":\"x\"}";

    for (int length = 1; length < whole.length(); length++) {
      assertFails(
          file(whole.substring(0, length)).entries("items"), REFUSED, "w.json", "truncated");
    }
  }

  @Test
  void whatIsTooLargeIsNotHeld() throws IOException {
    String huge = "{\"x\":\"" + "}".repeat(Limits.ENTRY_BYTES + 500_000) + "\"}";

    Reading read = Reading.of(file("{\"x\":" + huge + ",\"i\":[A," + huge + ",B]}").entries("i"));

    assertThat(read.records).containsExactly(A, Reading.TOO_LARGE, B);
  }

  @Test
  void theEdgeOfTheBufferMayFallAnywhere() throws IOException {
    String tail = "\",\"i\": {\"k\\\\\" : " + A + ",\"l\":12345}}";

    for (int inFirst = 0; inFirst <= tail.length(); inFirst++) {
      String text = "{\"x\":\"" + "y".repeat(Window.READ_BYTES - 6 - inFirst) + tail;
      assertThat(Reading.of(file(text).entries("i")).records)
          .containsExactly("k\\=" + A, "l=12345");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {"tags":[{},{},{}],"items":[A,B]} | items
          {"data":{"list":[A]}}             | data.list
          {"-Ka":A,"-Kb":B}                 | .
          [[A],[B]]                         | .
          [{"items":[A,                     | items
          {"id":1,"comments":[{"by":"x"}]}  |
          """)
  void advisesThePathWhereObjectsHaveTheField(String form, String path) throws IOException {
    assertThat(file(form).scan().advice("at").map(text -> text.replaceAll(".*--entries ", "")))
        .isEqualTo(Optional.ofNullable(path));
  }

  private FileSource file(String form) throws IOException {
    return Reading.source(
        Files.writeString(folder.resolve("w.json"), form.replace("A", A).replace("B", B)));
  }
}
