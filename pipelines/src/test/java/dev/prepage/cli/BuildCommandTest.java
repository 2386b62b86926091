package dev.prepage.cli;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.prepage.store.redis.RedisServer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The build command from end to end, against a real Redis. */
class BuildCommandTest {
  private static final String A = "{\"id\":\"a\",\"t\":\"2021-03-01T00:00:00Z\"}";
  private static final String B = "{\"id\":\"b\",\"t\":\"2021-03-03T00:00:00Z\"}";
  private static final String C = "{\"id\":\"c\",\"t\":\"2021-03-02T00:00:00Z\"}";
  private static final String CLEAN = A + "\n" + B + "\n" + C + "\n";

  private static RedisServer redis;
  @TempDir Path folder;

  @BeforeAll
  static void startRedis() {
    redis = RedisServer.start();
  }

  @AfterAll
  static void stopRedis() {
    redis.close();
  }

  @BeforeEach
  void emptyRedis() {
    redis.sync().flushall();
  }

  @Test
  void publishesAndSummarises() throws IOException {
    Cli.Result result = build(file(CLEAN));

    assertThat(result.exit()).as(result.err()).isZero();
    assertThat(result.out())
        .contains("news: published 1 page as generation " + current("news"), "3 read", "3 kept")
        .containsPattern("3 in \\d+\\.\\d\\d s  .*posts.jsonl");
    assertThat(result.err().lines()).containsExactly("Reading the bucket", "Writing 1 page");
    assertThat(firstPage("news").findValuesAsText("key")).containsExactly("b", "c", "a");
  }

  @Test
  void filesAsPeopleSaveThemGiveTheSamePages() throws IOException {
    build(file(CLEAN));
    String pretty = CLEAN.replace("{", "{\n  ").replace(",", ",\n  ").replace("}", "\n}");
    var members = new ByteArrayOutputStream();
    members.write(gzip(A + "\n"));
    members.write(gzip(B + "\n" + C));

    for (byte[] saved :
        List.of(
            ("\ufeff" + CLEAN.replace("\n", "\r\n\r\n").strip()).getBytes(UTF_8),
            pretty.getBytes(UTF_8),
            ("[" + String.join(", ", A, B, C) + "]").getBytes(UTF_8),
            members.toByteArray())) {
      JsonNode report = build(file(saved), "--json").json();

      assertThat(report.get("outcome").asText()).isEqualTo("unchanged");
      assertThat(report.get("generation").asText()).isEqualTo(current("news"));
    }
  }

  @Test
  void everyOptionReachesTheBuildAndEveryEntryIsAccountedFor() throws IOException {
    Path posts =
        file(
            """
            {"id":1,"v":2,"t":"01/02/2021","g":"x","ok":1}
            {"id":1,"v":1,"t":"02/02/2021","g":"x","ok":1}
            {"id":2,"v":1,"t":"03/01/2021","g":"x","ok":1}
            {"id":3,"v":1,"t":"04/02/2021","g":"x","ok":1}
            {"id":4,"v":1,"t":"05/02/2021","g":"x","ok":0}
            {"id":5,"v":1,"t":"06/02/2021","ok":1}
            {"id":6,"v":1,"g":"y","ok":1}
            broken
            """);
    String options =
        "--json --order asc --sort-as time --time-format dd/MM/yyyy --zone +02:00 --page-size 1"
            + " --latest-by v --group-by g --where ok=1 --fields id,v --limit 2 --index"
            + " --max-rejects 20% --allow-shrink --allow-empty --keep 0 --prefix p"
            + " --runner direct -- --targetParallelism=1";

    Cli.Result result = build(posts, (Object[]) options.split(" ", -1));

    assertThat(result.out())
        .contains(
            "\"pages\":3,\"groups\":2,\"read\":8,\"rejected\":1,\"duplicates\":1,\"filtered\":1,"
                + "\"ungrouped\":1,\"overLimit\":1,\"kept\":3,\"withoutSortValue\":1");
    assertThat(result.json().at("/partitions/0/entries").asInt()).isEqualTo(8);
    assertThat(result.json().get("seconds").isNumber()).isTrue();
    assertThat(redis.sync().get("p:news:" + redis.sync().get("p:{news}:current") + ":2:x"))
        .contains("\"sort\":\"2021-01-31T22:00:00Z\",\"value\":{\"id\":1,\"v\":2}");
  }

  @Test
  void aBrokenLineIsNamedAndTheLinesAfterItAreRead() throws IOException {
    Path posts = file(A + "\n\n{\"id\":\"cut\n" + B + "\n");
    Path rejects = folder.resolve("rejects.txt");

    assertFails(3, build(posts), "posts.jsonl:3", "--max-rejects");
    Cli.Result tolerated = build(posts, "--max-rejects", 1, "--rejects", rejects);

    assertThat(tolerated.out()).contains("1 rejected", "posts.jsonl:3", "2 kept");
    assertThat(Files.readAllLines(rejects)).singleElement().asString().contains("posts.jsonl:3");
    assertThat(firstPage("news").findValuesAsText("key")).containsExactly("b", "a");
  }

  @Test
  void badInputGetsOneMessageAndPublishesNothing() throws IOException {
    byte[] gzip = gzip(CLEAN);
    Path truncated = file(Arrays.copyOf(gzip, gzip.length - 12));

    assertFails(1, build(truncated, "--max-rejects", "100%"), "posts.jsonl", "truncated");
    assertFails(1, build(folder.resolve("none.json")), "none.json", "no such file");
    assertFails(3, build(file("[" + A + "," + B), "--max-rejects", 9), "never closed");
    Path renamed = file(CLEAN.replace("\"t\"", "\"time\""));
    assertFails(
        3, Cli.run("build", renamed, "--name=news", "--sort=t", "--redis", redis.uri()), "time");
    assertFails(3, build(file("{\"id\":1,\"t\":\"03/04/2021\"}")), "03/04/2021", "--time-format");
    assertFails(3, build(file(("\ufeff" + CLEAN).getBytes(UTF_16LE))), "UTF-16");
    assertFails(3, build(file("id,t\n1,2021-03-04\n")), "CSV");
    assertFails(3, build(file("\n")), "--allow-empty");
  }

  @Test
  void anUnreachableRedisIsNamedWithoutItsPassword() throws IOException {
    try (RedisServer gone = RedisServer.start()) {
      gone.stop();
      String uri = "redis://:hunter2@127.0.0.1:" + gone.port();

      Cli.Result result =
          Cli.run("build", file(CLEAN), "--name=news", "--sort=t", "--redis", uri, "--json");

      assertFails(1, result, "127.0.0.1:" + gone.port());
      assertThat(result.json().get("outcome").asText()).isEqualTo("failed");
      assertThat(result.json().get("error").asText()).contains(":" + gone.port());
      assertThat(result.toString()).doesNotContain("hunter2");
    }
  }

  @Test
  void aDryRunPrintsPageOneAndLeavesRedisAlone() throws IOException {
    Cli.Result result = build(file(CLEAN), "--dry-run", "--page-size", 2);

    assertThat(result.json().findValuesAsText("key")).containsExactly("b", "c");
    assertThat(result.err()).contains("news: dry run, 2 pages", "3 kept");
    assertThat(build(file(CLEAN), "--dry-run", "--json").json().at("/firstPage/entries"))
        .hasSize(3);
    assertThat(redis.sync().dbsize()).isZero();
  }

  @Test
  void aJobPublishesEachListingOnItsOwnAndTheCommandLineOverridesIt() throws IOException {
    file(CLEAN);
    Path job =
        Files.writeString(
            folder.resolve("job.yaml"),
            """
            source: posts.jsonl
            redis: %s
            key: id
            listings:
              - {name: typo, sort: time}
              - {name: oldest, sort: t, order: asc, limit: 1}
            """
                .formatted(redis.uri()));

    Cli.Result result = Cli.run("build", "--job", job, "--limit", 2, "--index");
    JsonNode again = Cli.run("build", "--job", job, "--limit", 2, "--index", "--json").json();

    assertThat(result.exit()).isEqualTo(3);
    assertThat(result.out()).contains("typo: failed", "oldest: published");
    assertThat(result.err()).contains("prepage: typo: ");
    assertThat(firstPage("oldest").findValuesAsText("key")).containsExactly("a", "c");
    assertThat(again.findValuesAsText("outcome")).containsExactly("failed", "failed", "unchanged");
  }

  @Test
  void theManualsJobFileRuns() throws IOException {
    String manual = Files.readString(Path.of("../docs/building.md"));
    String example = manual.split("```yaml\n", 2)[1].split("```", 2)[0];
    file(Files.readString(Path.of("../examples/news.jsonl")));
    Path job = Files.writeString(folder.resolve("site.yaml"), example);

    Cli.Result result = Cli.run("build", "--job", job, "--redis", redis.uri());

    assertThat(result.exit()).as(result.err()).isZero();
    assertThat(result.out())
        .contains("news: published", "by-author: published", "oldest: published");
  }

  private void assertFails(int exit, Cli.Result result, String... message) throws IOException {
    assertThat(result.exit()).as(result.err()).isEqualTo(exit);
    assertThat(result.err())
        .contains(message)
        .containsOnlyOnce("prepage: ")
        .doesNotContain("Exception", "\tat ");
    assertThat(current("news")).isNull();
    try (Stream<Path> left = Files.walk(folder)) {
      assertThat(left.filter(Files::isRegularFile)).containsExactly(folder.resolve("posts.jsonl"));
    }
  }

  @Test
  void aForeignRecordStopsTheBuildUntilItIsLeftOut() throws IOException {
    Path export =
        Files.writeString(folder.resolve("export.jsonl"), "{\"ts\":1}\n{\"user\":1}\n{\"user\":2}");
    var arguments =
        new ArrayList<Object>(
            List.of("build", export, "--name", "chat", "--sort", "top?,ts", "--dry-run"));

    Cli.Result refused = Cli.run(arguments.toArray());
    arguments.addAll(List.of("--require", "ts", "--key", "ts", "--json"));
    Cli.Result built = Cli.run(arguments.toArray());

    assertThat(refused.exit()).isEqualTo(3);
    assertThat(refused.err()).contains("export.jsonl:2", "'ts?'", "--require ts");
    assertThat(built.out())
        .contains(
            "\"duplicates\":0,\"filtered\":2",
            "\"warnings\":[\"no entry has the --sort field top\"]");
  }

  private Cli.Result build(Path source, Object... options) {
    var arguments = new ArrayList<Object>(List.of("build", source, "--name", "news"));
    arguments.addAll(List.of("--sort", "t?", "--key", "id", "--redis", redis.uri()));
    arguments.addAll(List.of("--temp-location", folder.resolve("temp")));
    arguments.addAll(List.of(options));
    return Cli.run(arguments.toArray());
  }

  private static String current(String listing) {
    return redis.sync().get("prepage:{" + listing + "}:current");
  }

  private static JsonNode firstPage(String listing) {
    String page = redis.sync().get("prepage:" + listing + ":" + current(listing) + ":1");
    return new Cli.Result(0, page, "").json();
  }

  private Path file(String text) throws IOException {
    return file(text.getBytes(UTF_8));
  }

  private Path file(byte[] bytes) throws IOException {
    return Files.write(folder.resolve("posts.jsonl"), bytes);
  }

  static byte[] gzip(String text) throws IOException {
    var bytes = new ByteArrayOutputStream();
    try (var out = new GZIPOutputStream(bytes)) {
      out.write(text.getBytes(UTF_8));
    }
    return bytes.toByteArray();
  }
}
