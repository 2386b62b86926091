package dev.prepage.cli;

import static dev.prepage.reader.Published.newest;
import static dev.prepage.reader.Published.posts;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.prepage.reader.Published;
import dev.prepage.store.redis.RedisServer;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code page}, {@code groups} and {@code locate}, and the options of {@code serve}. */
class ReadCommandsTest {
  @TempDir static Path folder;
  private static RedisServer redis;

  @BeforeAll
  static void publish() throws IOException {
    redis = RedisServer.start();
    Published.build(
        redis.uri(),
        folder,
        posts(100),
        newest("news").index(true),
        newest("by-author").key("author", "id").groupBy("author").index(true));
  }

  @AfterAll
  static void stop() {
    redis.close();
  }

  @Test
  void pagePrintsThePageAsStored() {
    String generation = redis.sync().get("prepage:{news}:current");

    assertThat(run("page news").out())
        .isEqualTo(redis.sync().get("prepage:news:" + generation + ":1") + "\n");
    assertThat(run("page news 3").json().get("page").asInt()).isEqualTo(3);
    assertThat(run("page news --at 2021-01-30").json().get("page").asInt()).isEqualTo(4);
    assertThat(run("page by-author --group bob").json().get("totalEntries").asInt()).isEqualTo(34);
  }

  @Test
  void pagePrintsSlicesAndFollowsTheirCursors() {
    JsonNode slice = run("page news --offset 18 --count 3").json();
    String next = slice.get("next").asText();
    String previous = slice.get("previous").asText();

    assertThat(keys(slice)).containsExactly("82", "81", "80");
    assertThat(keys(run("page news --count 2 --cursor " + next).json()))
        .containsExactly("79", "78");
    assertThat(keys(run("page news --cursor " + previous).json())).hasSize(18).endsWith("83");
    assertThat(run("page news --count 1").json().get("previous").isNull()).isTrue();
  }

  @Test
  void groupsPrintsTotals() {
    assertThat(run("groups by-author").json().at("/groups/0"))
        .hasToString("{\"group\":[\"alice\"],\"totalPages\":2,\"totalEntries\":33}");
  }

  @Test
  void pageAndGroupsReadFromTheOtherEndAndSearch() {
    assertThat(keys(run("page news 2 --reverse").json())).hasSize(20).startsWith("21", "22");
    assertThat(keys(run("page news --reverse --offset 98").json())).containsExactly("99", "100");
    assertThat(run("page news --reverse --at 2021-02").json().get("page").asInt()).isEqualTo(2);
    assertThat(run("groups by-author --reverse").json().at("/groups/0/group/0").asText())
        .isEqualTo("carol");
    assertThat(run("groups by-author --starts-with b").json().findValues("group"))
        .hasToString("[[\"bob\"]]");
    assertThat(run("groups by-author --group b").json().get("totalGroups").asInt()).isZero();
  }

  @Test
  void locatePrintsOneKey() {
    assertThat(run("locate news 42").out())
        .contains("\"price\":600.00")
        .endsWith("\n  page 3, position 59 (19 on the page)\n");
    assertThat(run("locate news 42 --json").out())
        .contains("\"page\":3,\"position\":59,\"positionOnPage\":19,\"places\":[");
    assertThat(run("locate by-author bob 97 --json").json().get("places"))
        .hasToString("[{\"group\":[\"bob\"],\"page\":1,\"position\":2,\"positionOnPage\":2}]");
  }

  @Test
  void locatePrintsManyKeysAndNamesTheMissing() throws IOException {
    Cli.Result result = run("locate news 7 404 9 --json");
    Path list = Files.write(folder.resolve("keys.txt"), List.of("[\"bob\",\"1\"]"));

    assertThat(result.exit()).isEqualTo(5);
    assertThat(result.err()).contains("no entry with the key \"404\"");
    assertThat(keys(result.json())).containsExactly("7", "9");
    assertThat(result.json().get("missing")).hasToString("[\"404\"]");
    assertThat(
            Cli.run("locate", "by-author", "--keys", list, "--json", "--redis", redis.uri())
                .json()
                .at("/entries/0/key"))
        .hasToString("[\"bob\",\"1\"]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          page other                     | 5 | no listing "other"
          page news --prefix other       | 5 | under the prefix "other"
          page news 6                    | 5 | its last is 5
          page news --offset 100         | 5 | no entry at offset 100
          page by-author --group zoe     | 5 | no group ["zoe"]
          locate news 404                | 5 | key "404"
          page news 0                    | 2 | count from 1
          page news 2 --offset 3         | 2 | only one of
          page news 2 --count 3          | 2 | fixed size
          page news --cursor abc         | 2 | damaged
          page by-author                 | 2 | grouped by author
          groups news                    | 2 | has no groups
          locate news                    | 2 | --keys FILE
          locate by-author bob           | 2 | 2 parts
          serve --port 70000             | 2 | --port
          serve --cache-mb -1            | 2 | --cache-mb
          """)
  void failsWithOneMessage(String command, int exit, String message) {
    Cli.Result result = run(command);

    assertThat(result.exit()).isEqualTo(exit);
    assertThat(result.out()).isEmpty();
    assertThat(result.err()).contains(message).hasLineCount(1);
  }

  @Test
  void serveSaysWhereItListensWhichIsLoopback() throws Exception {
    Process serve =
        Cli.process(List.of(), "serve", "--port", 0, "--cache-mb", 1, "--redis", redis.uri())
            .start();
    try {
      String uri =
          serve
              .errorReader()
              .lines()
              .filter(line -> line.startsWith("Serving "))
              .findFirst()
              .orElseThrow()
              .split(" ", 3)[1];

      assertThat(uri).startsWith("http://127.0.0.1:");
      assertThat(URI.create(uri + "listings/news/pages/1").toURL().openStream())
          .hasContent(run("page news").out().strip());
    } finally {
      serve.destroyForcibly().waitFor();
    }
  }

  @Test
  void serveNamesAPortThatIsTaken() {
    Cli.Result result = run("serve --port " + redis.port());

    assertThat(result.exit()).isOne();
    assertThat(result.err()).contains("cannot listen on 127.0.0.1 port " + redis.port());
  }

  @Test
  void pageLoadsNoLibraryThatItDoesNotNeed() throws Exception {
    Path classes = folder.resolve("classes.log");
    Process page =
        Cli.process(
                List.of("-Xlog:class+load:file=" + classes), "page", "news", "--redis", redis.uri())
            .redirectErrorStream(true)
            .start();

    assertThat(page.inputReader().readLine()).startsWith("{\"listing\":\"news\"");
    assertThat(page.waitFor()).isZero();
    assertThat(Files.readAllLines(classes))
        .noneMatch(
            line ->
                line.matches(
                    ".* (org.apache.beam|org.eclipse.jetty|com.github.benmanes|com.fasterxml.jackson).*"));
  }

  private static Cli.Result run(String command) {
    return Cli.run(
        Stream.concat(Stream.of(command.split(" ")), Stream.of("--redis", redis.uri())).toArray());
  }

  private static List<String> keys(JsonNode document) {
    return document.get("entries").findValuesAsText("key");
  }
}
