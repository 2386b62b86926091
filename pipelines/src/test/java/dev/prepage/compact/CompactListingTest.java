package dev.prepage.compact;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.github.luben.zstd.Zstd;
import dev.prepage.build.Build;
import dev.prepage.build.BuildListener;
import dev.prepage.build.Phase;
import dev.prepage.cli.Cli;
import dev.prepage.model.PrepageException;
import dev.prepage.model.listing.Listing;
import dev.prepage.reader.PageReader;
import dev.prepage.store.file.FileSource;
import dev.prepage.store.pages.ListingKeys;
import dev.prepage.store.pages.PageStoreAddress;
import dev.prepage.store.redis.RedisServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What is particular to compact listings: sharing, mending, freeing, and room. */
class CompactListingTest {
  private static final int POSTS = 4_000;

  @AutoClose private static final RedisServer SERVER = RedisServer.start();
  @AutoClose private static final KeyAudit AUDIT = new KeyAudit(SERVER.uri());

  private final Random random = new Random(18);
  private final List<String> posts = new ArrayList<>();

  @TempDir Path folder;

  @BeforeEach
  void empty() {
    SERVER.sync().configSet("maxmemory", "0");
    SERVER.sync().flushall();
    IntStream.range(0, POSTS).forEach(id -> posts.add(post(id)));
  }

  @Test
  void oneNewEntryWritesLittleAndTheSummarySaysHowMuch() {
    long first = build("--compact", "--index").get("writtenBytes").asLong();
    posts.add(post(POSTS));

    JsonNode second = build("--compact", "--index");

    long written = second.get("writtenBytes").asLong();
    assertThat(written).isBetween(1L, 30_000L);
    assertThat(second.get("sharedBytes").asLong()).isBetween(first - 30_000, first);
    JsonNode status = run("status", "news", "--json").json();
    assertThat(List.of(second, status))
        .allSatisfy(
            document -> {
              assertThat(document.get("layout").asText()).isEqualTo("compact");
              assertThat(document.get("writtenBytes").asLong()).isEqualTo(written);
              assertThat(document.get("heldBytes").asLong()).isEqualTo(first + written);
            });
    assertThat(run("status").out()).containsPattern("compact +\\S+ KB written, \\S+ .B shared");
    assertThat(tryBuild("--compact", "--index").out()).contains("unchanged", "0 bytes written");
    assertThat(SERVER.sync().keys("*")).allMatch(key -> ListingKeys.isOwn("prepage", key));
  }

  @Test
  void aCursorLeadsOnAcrossAChangeOfLayout() {
    build();
    String cursor = run("page", "news", "--offset", 0, "--count", 3).json().get("next").asText();
    posts.add(post(POSTS));
    build("--compact");

    JsonNode slice = run("page", "news", "--cursor", cursor, "--count", 2).json();
    assertThat(slice.findValuesAsText("id")).containsExactly("3996", "3995");

    assertThat(build("--keep", 0).get("outcome").asText()).isEqualTo("published");
    assertThat(
            run("page", "news", "--cursor", slice.get("next").asText())
                .json()
                .at("/entries/0/key")
                .asText())
        .isEqualTo("3994");
    assertThat(AUDIT.lasting("news")).isEmpty();
  }

  @Test
  void aLostNodeIsAnErrorUntilTheNextBuildWritesItAgain() {
    long all = build("--compact").get("writtenBytes").asLong();
    for (boolean branch : List.of(false, true)) {
      String lost = anyNode(branch);
      SERVER.sync().del(lost);
      assertThatThrownBy(this::countEntries).hasMessageContainingAll("Redis has lost", lost);

      JsonNode mended = build("--compact");

      assertThat(mended.get("writtenBytes").asLong())
          .isBetween(1L, branch ? all * 11 / 10 : all / 20);
      assertThat(countEntries()).isEqualTo(POSTS);
      build("--compact", "--keep", 0);
      AUDIT.assertExact("news");
    }
  }

  @Test
  void aDamagedBlockIsAnErrorUntilAllIsRewritten() {
    build("--compact");
    String damaged = anyNode(false);
    SERVER.sync().setrange(damaged, 100, "damage");
    assertThatThrownBy(this::countEntries)
        .isInstanceOf(PrepageException.class)
        .hasMessageContainingAll(damaged, "--rewrite");

    assertThat(build("--compact", "--rewrite", "--keep", 0).get("sharedBytes").asLong()).isZero();

    assertThat(countEntries()).isEqualTo(POSTS);
    AUDIT.assertExact("news");
  }

  @Test
  void dropFindsEveryNodeWithoutTheRecordsOrWithoutABranch() {
    for (boolean records : List.of(true, false)) {
      build("--compact");
      posts.set(7, post(7));
      build("--compact");
      SERVER.sync().del(records ? "prepage:{news}:nodes" : anyNode(true));

      run("drop", "news");

      assertThat(SERVER.sync().keys("*")).isEmpty();
    }
  }

  @Test
  void aBuildKeepsWhatItSharesWithAGenerationThatIsRolledBackMeanwhile() {
    build("--compact");
    IntStream.range(0, POSTS / 2).forEach(id -> posts.set(id, post(id)));
    build("--compact");
    posts.add(post(POSTS));

    Build.from(FileSource.of(List.of(bucket().toString())))
        .listing(Listing.named("news").key("id").sort("id").compact(true).build())
        .into(PageStoreAddress.of(SERVER.uri(), "prepage"))
        .tempLocation(folder.toString())
        .listener(
            new BuildListener() {
              @Override
              public void phase(Phase phase, long total) {
                if (phase == Phase.VERIFY) {
                  run("rollback", "news");
                  run("resume", "news");
                }
              }

              @Override
              public void advanced(long amount) {}

              @Override
              public void note(String message) {}
            })
        .run()
        .orThrow();

    assertThat(AUDIT.kept("news").get(0).get("writtenBytes").asLong()).isLessThan(30_000);
    AUDIT.assertExact("news");
  }

  @Test
  void aRebuildNeedsRoomOnlyForWhatChangedAndNeverMakesRedisEvict() {
    SERVER.sync().configSet("maxmemory-policy", "allkeys-lru");
    IntStream.range(POSTS, 4 * POSTS).forEach(id -> posts.add(post(id)));
    long all = build("--compact").get("writtenBytes").asLong();
    Set<String> nodes = AUDIT.reached("news");
    leaveRoom(all / 2);

    List<String> before = List.copyOf(posts);
    IntStream.range(0, posts.size()).forEach(id -> posts.set(id, post(id)));
    Cli.Result refused = tryBuild("--compact");
    assertThat(refused.exit()).isEqualTo(3);
    assertThat(refused.err()).contains("no room in Redis").doesNotContain("evicted");
    assertThat(AUDIT.lasting("news")).isEqualTo(nodes);

    IntStream.range(1, posts.size()).forEach(id -> posts.set(id, before.get(id)));
    assertThat(build("--compact").get("outcome").asText()).isEqualTo("published");
    assertThat(SERVER.sync().info("stats")).contains("evicted_keys:0");
  }

  @Test
  void aPlainListingThatDoesNotFitIsToldWhatItWouldNeed() {
    double estimate = build("--compact", "--dry-run").get("writtenBytes").asDouble();
    leaveRoom(1_900_000);

    Cli.Result refused = tryBuild();

    assertThat(refused.exit()).isEqualTo(3);
    assertThat(refused.err())
        .containsPattern("With --compact, news would need about [01]\\.\\d MB");
    assertThat(build("--compact").get("writtenBytes").asDouble() / estimate).isBetween(0.85, 1.15);
  }

  private static void leaveRoom(long bytes) {
    String used = SERVER.sync().info("memory").replaceAll("(?s).*used_memory:(\\d+).*", "$1");
    SERVER.sync().configSet("maxmemory", Long.toString(Long.parseLong(used) + bytes));
  }

  /** Of the current generation. */
  private static String anyNode(boolean branch) {
    return AUDIT.dump(AUDIT.kept("news").get(0)).keys().stream()
        .sorted()
        .filter(
            key ->
                branch != new String(Zstd.decompress(AUDIT.get(key)), UTF_8).contains("\"value\""))
        .findFirst()
        .orElseThrow();
  }

  private long countEntries() {
    try (PageReader reader = PageReader.open(SERVER.uri())) {
      return reader.listing("news").stream().toList().size();
    }
  }

  private String post(int id) {
    var body = new StringBuilder();
    random.longs(25).forEach(number -> body.append(Long.toHexString(number)));
    return "{\"id\":" + id + ",\"body\":\"" + body + "\"}";
  }

  private Path bucket() {
    try {
      return Files.write(folder.resolve("posts.jsonl"), posts);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private JsonNode build(Object... options) {
    return succeeded(tryBuild(Stream.concat(Stream.of(options), Stream.of("--json")).toArray()))
        .json();
  }

  private Cli.Result tryBuild(Object... options) {
    Stream<Object> command =
        Stream.of(
            "build",
            bucket(),
            "--name",
            "news",
            "--key",
            "id",
            "--sort",
            "id",
            "--redis",
            SERVER.uri());
    return Cli.run(Stream.concat(command, Stream.of(options)).toArray());
  }

  private static Cli.Result run(Object... args) {
    return succeeded(
        Cli.run(Stream.concat(Stream.of(args), Stream.of("--redis", SERVER.uri())).toArray()));
  }

  private static Cli.Result succeeded(Cli.Result result) {
    assertThat(result.exit()).as(result.err()).isZero();
    return result;
  }
}
