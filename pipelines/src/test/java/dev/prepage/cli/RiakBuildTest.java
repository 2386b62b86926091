package dev.prepage.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.prepage.store.redis.RedisServer;
import dev.prepage.store.riak.FakeRiak;
import dev.prepage.store.riak.RiakWire;
import dev.prepage.store.source.StoreRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A Riak bucket of 100 keys, newest first, ten at a time. */
class RiakBuildTest {
  @AutoClose private static final RedisServer REDIS = RedisServer.start();
  @AutoClose private static final FakeRiak LEVELED = FakeRiak.leveled();
  @AutoClose private static final FakeRiak BITCASK = FakeRiak.bitcask();

  private final String name = "posts-" + UUID.randomUUID();

  static Stream<String> nodes() {
    return Stream.concat(
        Stream.of(LEVELED.uri(), BITCASK.uri()),
        Stream.ofNullable(System.getenv(RiakWire.REAL_NODE_VARIABLE)));
  }

  @ParameterizedTest(name = "node {index}")
  @MethodSource("nodes")
  void pagesFollowTheLastModifiedTime(String riak) throws Exception {
    var newestFirst = new ArrayList<String>();
    try (var application = new RiakWire(StoreRequest.of(riak, name))) {
      for (int n = 0; n < 100; n++) {
        String key = String.valueOf(n * 37 % 100);
        application.put(key, "{\"title\":\"Post " + key + "\"}");
        newestFirst.add(0, key);
      }
    }

    assertThat(build(riak).get("pages").asInt()).isEqualTo(10);

    for (int page = 1; page <= 10; page++) {
      assertThat(keysOn(page)).isEqualTo(newestFirst.subList(page * 10 - 10, page * 10));
    }
  }

  @Test
  void loadingAgainChangesNothingAndAWrittenKeyLeads(@TempDir Path folder) throws Exception {
    String riak = LEVELED.uri();
    Path posts =
        Files.write(
            folder.resolve("posts.jsonl"),
            IntStream.rangeClosed(1, 100).mapToObj(n -> "{\"id\":" + n + "}").toList());
    Object[] load = {"load", posts, "--into", riak, "--bucket", name, "--key", "id"};

    run(load);
    assertThat(build(riak).get("kept").asInt()).isEqualTo(100);
    run(load);
    assertThat(build(riak).get("outcome").asText()).isEqualTo("unchanged");

    Files.writeString(posts, "{\"id\":42,\"edited\":true}");
    run(load);
    build(riak);
    assertThat(keysOn(1)).hasSize(10).startsWith("42");
  }

  @Test
  void aBuildThatMeetsALaggingReplicaReadsAgainAndLacksNothing() throws Exception {
    try (FakeRiak riak = FakeRiak.leveled();
        var application = new RiakWire(StoreRequest.of(riak.uri(), name))) {
      riak.backdate(Duration.ofMinutes(1));
      riak.letReplicasLag(1);
      for (int n = 0; n < 500; n++) {
        application.put("k" + n, "{}");
      }

      Cli.Result result =
          run("build", riak.uri() + "?read=folds", "--bucket", name, "--name", name, "--json");

      assertThat(result.json().get("kept").asInt()).isEqualTo(500);
      assertThat(result.err()).contains("reading again", "handoff");
    }
  }

  private JsonNode build(String riak) {
    return run("build", riak, "--bucket", name, "--name", name, "--page-size", 10, "--json").json();
  }

  private List<String> keysOn(int page) {
    return run("page", name, page).json().get("entries").findValuesAsText("key");
  }

  private static Cli.Result run(Object... args) {
    Cli.Result result =
        Cli.run(Stream.concat(Stream.of(args), Stream.of("--redis", REDIS.uri())).toArray());
    assertThat(result.exit()).as(result.err()).isZero();
    return result;
  }
}
