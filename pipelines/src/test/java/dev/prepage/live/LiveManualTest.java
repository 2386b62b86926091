package dev.prepage.live;

import static org.assertj.core.api.Assertions.assertThat;

import dev.prepage.ManualPage;
import dev.prepage.cli.Cli;
import dev.prepage.reader.Programs;
import dev.prepage.store.live.Follower;
import dev.prepage.store.pages.PageStore;
import dev.prepage.store.pages.PageStoreAddress;
import dev.prepage.store.redis.Eventually;
import dev.prepage.store.redis.RedisServer;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Does what docs/live.md says, under exactly the ACLs that it gives. */
class LiveManualTest {
  private static final String POST = "{\"id\":%s,\"updated_at\":\"2030-01-04T10:00:00Z\"}";

  private final ManualPage manual = ManualPage.read(Path.of("../docs/live.md"));
  private final ManualPage operations = ManualPage.read(Path.of("../docs/operations.md"));

  @AutoClose private final RedisServer server = RedisServer.start();
  @TempDir Path folder;

  LiveManualTest() throws IOException {}

  @Test
  void theLeastAclsAreEnoughAndEveryCommandInThemIsUsed() throws Exception {
    try (RedisServer replica = RedisServer.start("replicaof 127.0.0.1 " + server.port())) {
      Eventually.holds("it follows", () -> server.sync().info("replication").contains("=online"));
      Stream.concat(rules(operations), rules(manual))
          .forEach(rule -> server.call("ACL", rule.split(" ", -1)));
      build("--max-changes", 3);
      Path post = Files.writeString(folder.resolve("post.json"), POST.formatted(1000));

      as("writer", "put", "news", post);
      as("writer", "remove", "news", 1000, 1);
      as("writer", "put", "news", post);
      follow(List.of("put", POST.formatted(1)), List.of("nonsense", ""));
      as("writer", "remove", "news", 1000, 1, 2);
      build("--page-size", 7);
      build("--page-size", 7);
      as("builder", "rollback", "news");
      as("builder", "resume", "news");
      assertThat(as("reader", "page", "news").json().get("totalEntries").asInt()).isEqualTo(98);
      assertThat(as("monitor", "status").out()).contains("lag 0s");
      build("--page-size", 8, "--keep", 0);
      as("builder", "drop", "news");

      assertThat(server.sync().aclLog()).isEmpty();
      String used = server.sync().info("commandstats");
      assertThat(rules(manual).flatMap(rule -> Stream.of(rule.split(" "))))
          .filteredOn(word -> word.startsWith("+"))
          .allSatisfy(word -> assertThat(used).contains("cmdstat_" + word.substring(1) + ":"));
      Eventually.holds("only the stream is left", () -> replica.sync().dbsize() == 1);
    }
  }

  @Test
  void theJavaExampleNeedsNoBeam() throws Exception {
    server.call("ACL", "SETUSER", "builder", "on", ">PASSWORD", "~*", "+@all");
    build();
    String withoutBeam =
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
            .filter(entry -> !entry.matches(".*(beam|pipelines|store-adapter).*"))
            .collect(Collectors.joining(File.pathSeparator));
    var example =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:TieredStopAtLevel=1",
            "-cp",
            withoutBeam,
            Files.writeString(folder.resolve("Example.java"), manual.example("java", "writer"))
                .toString());
    example.environment().put("PREPAGE_REDIS", server.uri());

    assertThat(Programs.output(example, folder).lines()).containsExactly("[1000]", "false");
  }

  @SafeVarargs
  private void follow(List<String>... messages) {
    for (List<String> message : messages) {
      server.sync().xadd("changes", message.toArray());
    }
    try (PageStore store = PageStore.open(PageStoreAddress.of(uriOf("follower"), "prepage"))) {
      var follower = new Follower(store.access("news"), "changes", note -> {});
      assertThat(follower.step()).isTrue();
      assertThat(follower.step()).isFalse();
    }
  }

  private void build(Object... more) throws IOException {
    Path copy =
        Files.write(
            folder.resolve("news.jsonl"), Files.readAllBytes(Path.of("../examples/news.jsonl")));
    Stream<Object> options =
        Stream.of(
            (Object[]) "--name news --key id --sort updated_at --live --rewind 0s".split(" "));
    Path export = LiveFixture.writtenAt(copy, Instant.now().plusSeconds(60));
    Object[] command =
        Stream.of(Stream.<Object>of("build", export), options, Stream.of(more))
            .flatMap(part -> part)
            .toArray();
    assertThat(as("builder", command).err()).doesNotContain("until the next build");
  }

  private Cli.Result as(String user, Object... command) {
    return LiveFixture.succeeded(
        Cli.run(Stream.concat(Stream.of(command), Stream.of("--redis", uriOf(user))).toArray()));
  }

  private String uriOf(String user) {
    return server.uri().replace("//", "//" + user + ":PASSWORD@");
  }

  private static Stream<String> rules(ManualPage page) {
    return page.matches("(?m)^ACL (SETUSER .*)$");
  }
}
