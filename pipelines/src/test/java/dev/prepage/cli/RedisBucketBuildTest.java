package dev.prepage.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.prepage.build.Build;
import dev.prepage.model.listing.Listing;
import dev.prepage.store.Stores;
import dev.prepage.store.pages.PageStoreAddress;
import dev.prepage.store.redis.RedisCluster;
import dev.prepage.store.redis.RedisServer;
import dev.prepage.store.source.StoreRequest;
import io.lettuce.core.ScriptOutputType;
import io.lettuce.core.cluster.SlotHash;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Whole builds from a bucket in Redis. */
class RedisBucketBuildTest {
  private static RedisServer server;

  @TempDir Path folder;

  @BeforeAll
  static void start() {
    server = RedisServer.start();
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  @BeforeEach
  void empty() {
    server.sync().flushall();
  }

  private void load(String uri, int count) throws Exception {
    List<String> lines = IntStream.range(0, count).mapToObj(n -> "{\"n\":" + n + "}").toList();
    Path file = Files.write(folder.resolve("in.jsonl"), lines);
    assertThat(Cli.run("load", file, "--into", uri, "--bucket", "post:", "--key", "n").exit())
        .isZero();
  }

  private Cli.Result build(String uri, String bucket, Object... options) {
    Stream<Object> fixed =
        Stream.of(
            "build",
            uri,
            "--bucket",
            bucket,
            "--name",
            "news",
            "--sort",
            "n",
            "--page-size",
            10_000,
            "--json",
            "--redis",
            server.uri(),
            "--temp-location",
            folder);
    return Cli.run(Stream.concat(fixed, Stream.of(options)).toArray());
  }

  private static List<String> publishedKeys() {
    return Cli.run("page", "news", "--redis", server.uri()).json().findValuesAsText("key");
  }

  private static List<String> newestFirst(int count) {
    return IntStream.range(0, count).mapToObj(n -> String.valueOf(count - 1 - n)).toList();
  }

  @Test
  void listsStringsAndHashesAndRefusesOtherTypes() throws Exception {
    load(server.uri(), 3);
    server.sync().hset("post:3", "n", "3");
    server.sync().sadd("post:3:likes", "ann");

    Cli.Result refused = build(server.uri(), "post:");
    Cli.Result skipping = build(server.uri(), "post:", "--skip-keys", "*:likes");

    assertThat(refused.exit()).isEqualTo(3);
    assertThat(refused.err()).contains("3:likes", "a Redis set");
    assertThat(skipping.exit()).as(skipping.err()).isZero();
    assertThat(publishedKeys()).isEqualTo(newestFirst(4));
  }

  @Test
  void aWholeDatabaseIsUnchangedByItsOwnPages() throws Exception {
    load(server.uri(), 30);
    Object[] everyKindOfKey = {"--group-by", "n", "--index"};

    assertThat(build(server.uri(), "*", everyKindOfKey).json().path("outcome").asText())
        .isEqualTo("published");
    assertThat(build(server.uri(), "*", everyKindOfKey).json().path("outcome").asText())
        .isEqualTo("unchanged");
  }

  @Test
  void aJavaCallersPagesAreNoEntriesWhateverTheirPrefix() throws Exception {
    load(server.uri(), 3);
    Build build =
        Build.from(Stores.source(StoreRequest.of(server.uri(), "post:")))
            .into(PageStoreAddress.of(server.uri(), "post:pages"))
            .listing(Listing.named("news").sort("n").build());

    build.run();

    assertThat(build.run().listings().get(0).counts().read()).isEqualTo(3);
  }

  @Test
  void aBinaryFieldMattersOnlyIfItIsUsed() {
    server
        .sync()
        .eval(
            "return redis.call('HSET', 'job:1', 'n', '1', 'data', '\\156')",
            ScriptOutputType.INTEGER);

    assertThat(build(server.uri(), "job:").err()).contains("field \"data\" is binary", "--fields");
    assertThat(build(server.uri(), "job:", "--fields", "n", "--require", "data").exit())
        .isEqualTo(3);
    assertThat(build(server.uri(), "job:", "--fields", "n").exit()).isZero();
    assertThat(publishedKeys()).containsExactly("1");
  }

  @Test
  void aRefusalNamesItsCause() throws Exception {
    load(server.uri(), 1);
    server.sync().set("twice:1", "\"{\\\"n\\\":1}\"");

    assertThat(build(server.uri(), "").exit()).isEqualTo(2);
    assertThat(build(server.uri(), "twice:").err()).contains("strings that hold JSON");
    assertThat(build(server.uri(), "post:*").err()).contains("literal prefix");
    assertThat(build(server.uri(), "post:", "--skip-keys", "*").err()).contains("was skipped");
  }

  @Test
  void readsOnlyTheListedKeys() throws Exception {
    load(server.uri(), 30);

    build(
        server.uri(), "post:", "--keys", Files.writeString(folder.resolve("keys"), "4\n17\n99\n"));

    assertThat(publishedKeys()).containsExactly("17", "4");
  }

  @Test
  void aClusterThatIsReshardedGivesEveryEntryOrNoListing() throws Exception {
    int count = 5_000;
    try (RedisCluster cluster = RedisCluster.start(3, 1)) {
      load(cluster.uri(), count);
      var stop = new AtomicBoolean();
      var resharding =
          CompletableFuture.runAsync(
              () -> {
                for (int n = 0; !stop.get(); n++) {
                  cluster.moveSlot(SlotHash.getSlot("post:" + n % count));
                }
              });

      Cli.Result during = build(cluster.uri(), "post:");
      stop.set(true);
      resharding.join();
      cluster.awaitAgreement();

      if (during.exit() == 0) {
        assertThat(publishedKeys()).isEqualTo(newestFirst(count));
      } else {
        assertThat(during.err()).contains("could have missed keys");
        assertThat(server.sync().get("prepage:{news}:current")).isNull();
      }
      Cli.Result after = build(cluster.uri(), "post:");
      assertThat(after.exit()).as(after.err()).isZero();
      assertThat(publishedKeys()).isEqualTo(newestFirst(count));
    }
  }
}
