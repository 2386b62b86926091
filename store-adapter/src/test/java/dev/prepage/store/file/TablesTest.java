package dev.prepage.store.file;

import static dev.prepage.model.PrepageException.Kind.REFUSED;
import static dev.prepage.model.PrepageException.Kind.USAGE;
import static dev.prepage.store.file.Refusals.assertFails;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.prepage.model.Limits;
import dev.prepage.store.file.content.Window;
import dev.prepage.store.source.Source;
import dev.prepage.store.source.SourceContract;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** CSV and TSV files, as spreadsheets and databases save them. */
class TablesTest extends SourceContract {
  private static final List<String> CLEAN =
      List.of(
          "{\"id\":\"007\",\"title\":\"café, \\\"au\\\" lait\"}", "{\"id\":\"8\",\"title\":\"\"}");

  @TempDir Path folder;

  @Override
  protected Source bucketOf(Map<String, String> values) throws IOException {
    var table = new StringBuilder("id,n\n");
    values.forEach((id, json) -> table.append(id + "," + json.replaceAll(".*:|}$", "") + "\n"));
    return csv(table.toString()).withPartBytes(1_000);
  }

  @Override
  protected String value(String id, int n) {
    return "{\"id\":\"" + id + "\",\"n\":\"" + n + "\"}";
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "id,title\n007,T\n8,\n",
        "id,title\r\n007,T\r\n8,",
        "id,title\r007,T\r8,\r",
        "\ufeff\"id\",\"title\"\n\"007\",T\n\"8\",\"\"\n",
        "id;title\n007;T\n8;\n",
        "id;title\n007;café, \"au\" lait\n8;\n",
        "id\ttitle\n007\tT\n8\t\n",
        "id, title\n007, T\n8, \n",
        "id|title\n007|T\n8|\n",
        "sep=;\r\nid;title\n007;T\n8;\n",
        "\n,\n id ,\u00a0title\t\n\n007,T\n , \n8,\n,\n\n",
        ",id,,title,,\n,007,,T,,\n,8,,\n",
        "id,title\n007,T\n\ufeff\"id\",title\n8,\n"
      })
  void everyFormGivesTheSameEntries(String form) throws IOException {
    assertThat(Reading.of(csv(form.replace("T", "\"café, \"\"au\"\" lait\""))).records)
        .isEqualTo(CLEAN);
  }

  @Test
  void aQuotedLineBreakStaysAndPlacesCountLines() throws IOException {
    Reading read = Reading.of(csv("id,t\n1,\"a\r\n\nb\"\n2,x\n"));

    assertThat(read.records).first().isEqualTo("{\"id\":\"1\",\"t\":\"a\\r\\n\\nb\"}");
    assertThat(read.lines).containsExactly("2", "5");
  }

  @Test
  void readsTheTextFormatOfCopy() throws IOException {
    FileSource copied = file("t.tsv", "id\tt\n1\t\"a\\tb\\\\\n2\t\\N\n".getBytes(UTF_8));
    FileSource saved = file("u.tsv", "id\tt\n1\tC:\\new\n".getBytes(UTF_8));

    assertThat(Reading.of(copied).records)
        .containsExactly("{\"id\":\"1\",\"t\":\"\\\"a\\tb\\\\\"}", "{\"id\":\"2\",\"t\":\"\"}");
    assertThat(Reading.of(saved).records).containsExactly("{\"id\":\"1\",\"t\":\"C:\\\\new\"}");
  }

  @Test
  void keepsTheRowNumbersOfADataFrame() throws IOException {
    assertThat(Reading.of(csv(",id\n0,a\n")).records).containsExactly("{\"\":\"0\",\"id\":\"a\"}");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"Posts\n\n", "Posts;;\n;;\n", "Saved Jan 4, 2027\n\"by\" me\n", "Posts;2027\n\n"})
  void aTitleNeedsTheHeaderLine(String title) throws IOException {
    FileSource source = csv(title.replace("\"by\" me", "by me") + "id;t;n\n1;a;2\n3;b;4\n");

    assertFails(source, REFUSED, "t.csv:1", "--header-line 3");
    assertThat(Reading.of(source.headerLine(3)).lines).containsExactly("4", "5");
    assertFails(source.headerLine(99), REFUSED, "--header-line");
  }

  @Test
  void aTitleAsWideAsTheTableIsNamedOnceAFieldIsMissing() throws IOException {
    assertThat(csv("Saved Jan 4, 2027\nid,at\n1,2\n").scan().advice("at").orElseThrow())
        .endsWith("--header-line 2");
    assertThat(csv("sep=,\n,\nid,at\n1,at\n").scan().advice("at")).isEmpty();
  }

  @Test
  void twoPossibleSeparatorsNeedTheOption() throws IOException {
    FileSource source = csv("id;price, EUR\n1;2,50\n");

    assertFails(source, REFUSED, "',' or at ';'", "--separator");
    assertThat(Reading.of(source.separator(';')).records)
        .containsExactly("{\"id\":\"1\",\"price, EUR\":\"2,50\"}");
  }

  @Test
  void aRaggedOrWronglyEncodedRowCostsOnlyItself() throws IOException {
    Reading read = Reading.of(file("t.csv", "a,b\n1,2\n3\n4,5,6\n7,é\n8,9\n".getBytes(ISO_8859_1)));

    assertThat(read.records).hasSize(5).endsWith("{\"a\":\"8\",\"b\":\"9\"}");
    assertThat(read.causes)
        .satisfiesExactly(
            cause -> assertThat(cause).contains("has 1 cell, but the header on line 1 has 2"),
            cause -> assertThat(cause).contains("has 3 cells"),
            cause -> assertThat(cause).contains("not UTF-8"));
  }

  @Test
  void refusesWhatLeavesTheRestInDoubt() throws IOException {
    assertFails(csv("id,t, id\n1,2,3\n"), REFUSED, "t.csv:1", "two columns are named \"id\"");
    assertFails(csv("id,t\n1,x\n2,\"cut"), REFUSED, "t.csv:3", "truncated");
    assertFails(csv("id,t\n1,\"stray\n2,x\n"), REFUSED, "t.csv:2", "never closed");
    assertFails(csv("id,t\n1,x\n2,\"a \"b\" c\"\n"), REFUSED, "t.csv:3", "closing quote");
    assertFails(
        csv("id,t\n1,\"" + "x".repeat(Limits.ENTRY_BYTES + 1)), REFUSED, "t.csv:2", "16 MiB");
    assertFails(csv("id,t\n" + "1,".repeat(16_385)), REFUSED, "t.csv:2", "16,384 cells");
    assertFails(file("t.csv", "id,t\n".getBytes(UTF_16LE)), REFUSED, "UTF-16");
    assertFails(csv("{\"id\":1,\"t\":2}\n"), REFUSED, "--format json");
  }

  @Test
  void theFormatIsTheNamesOrElseTheOptions() throws IOException {
    byte[] table = Reading.gzip("a,b\n1,2\n");

    assertThat(Reading.of(file("t.CSV.gz", table)).records).hasSize(1);
    assertFails(file("t.dat", table), REFUSED, "--format csv");
    assertThat(Reading.of(file("t.dat", table).format(FileFormat.CSV)).records).hasSize(1);
    assertThat(Reading.of(csv("{}").format(FileFormat.JSON)).records).containsExactly("{}");
    assertFails(csv("a,b\n").entries("items"), USAGE, "--entries");
    assertFails(file("t.json", table).separator(';'), USAGE, "--separator");
  }

  @Test
  void theEdgesOfTheBufferChangeNoCell() throws IOException {
    var random = new Random(1);
    List<String> pieces = List.of("é", "東", "😀", "\"", ",", "\r\n", "\\", "plain text");
    var table = new StringBuilder("n,t\n");
    var expected = new ArrayList<String>();
    while (table.length() < 4 * Window.READ_BYTES) {
      String cell =
          random
              .ints(random.nextInt(30), 0, pieces.size())
              .mapToObj(pieces::get)
              .collect(Collectors.joining());
      table.append(expected.size() + ",\"" + cell.replace("\"", "\"\"") + "\"\n");
      String escaped = cell.replace("\\", "\\\\").replace("\"", "\\\"").replace("\r\n", "\\r\\n");
      expected.add("{\"n\":\"" + expected.size() + "\",\"t\":\"" + escaped + "\"}");
    }

    assertThat(Reading.of(csv(table.toString()).withPartBytes(100_000)).records)
        .isEqualTo(expected);
  }

  @Test
  void aTableThatIsReadAheadKeepsItsRejectsAndFailures() throws IOException {
    String rows = "a,b\n" + "1,2\n".repeat(400_000) + "3\n4,5\n";

    Reading read = Reading.of(csv(rows).withPartBytes(1_000));

    assertThat(read.records)
        .hasSize(400_002)
        .endsWith(Reading.UNREADABLE, "{\"a\":\"4\",\"b\":\"5\"}");
    assertFails(csv(rows + "6,\"cut").withPartBytes(1_000), REFUSED, "t.csv:400004", "truncated");
  }

  private FileSource csv(String text) throws IOException {
    return file("t.csv", text.getBytes(UTF_8));
  }

  private FileSource file(String name, byte[] content) throws IOException {
    return Reading.source(Files.write(folder.resolve(name), content));
  }
}
