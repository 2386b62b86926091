package dev.prepage.live;

import static org.assertj.core.api.Assertions.assertThat;

import dev.prepage.reader.ListingReader;
import dev.prepage.reader.PageReader;
import dev.prepage.reader.Slice;
import dev.prepage.store.redis.FaultProxy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PutAndRemoveTest extends LiveFixture {
  @Test
  void changesShowAtOnceAndStatusCountsThem() {
    build("a1 b2 c3", "1h");

    assertThat(put("d9 a5").out()).contains("Put 2 entries into news");
    assertThat(run("remove", "news", "b", "x").out()).contains("Removed 2 keys from news");

    assertThat(page()).isEqualTo("d9 a5 c3");
    assertThat(liveStatus().toString())
        .contains("\"changes\":4,", "\"sinceBuild\":4,", "\"removals\":2,", "\"hidden\":1,");
    put("e0");
    assertThat(run("status", "news").out()).contains("4 entries", "5 changes since the last build");
  }

  @Test
  void aBadChangeIsNamedAndChangesNothing() {
    build("a1 b2", "1h");

    for (String bad :
        List.of("{\"score\":1}", "{\"id\":1,\"score\":\"high\"}", "{\"id\":", "[]x")) {
      Path file = file(List.of(entry("c3"), bad));
      assertFails(attempt("put", "news", file), 3, file.getFileName().toString(), "2");
    }
    assertFails(attempt("remove", "news", "a", "x".repeat(5000)), 2, "longer than the limit");
    assertFails(attempt("put", "news", export("c3"), "--as", "d"), 2, "--as");
    assertFails(attempt("remove", "news"), 2, "--keys");
    assertFails(attempt("put", "news"), 2, "files");

    assertThat(page()).isEqualTo("b2 a1");
    assertThat(liveStatus().get("changes").asInt()).isZero();
  }

  @Test
  void timesWithAndWithoutAnOffsetMixOnlyWithAZone() {
    Path offset = file(List.of("{\"id\":\"a\",\"score\":\"2021-03-04T10:00+09:00\"}"));
    Path local = file(List.of("{\"id\":\"b\",\"score\":\"2021-03-04T09:00\"}"));
    String live = "--key id --live --rewind 1h --sort ";

    succeeded(tryBuild(local, live + "score"));
    assertFails(attempt("put", "news", offset), 3, "has an offset", "--zone");
    succeeded(tryBuild(offset, live + "id:text --latest-by score"));
    assertFails(attempt("put", "news", local), 3, "has no offset", "--zone");
    succeeded(tryBuild(offset, live + "score"));
    assertFails(attempt("put", "news", local), 3, "has no offset", "--zone");

    succeeded(tryBuild(offset, live + "score --zone Asia/Tokyo"));
    run("put", "news", local);
    assertThat(run("page", "news").out()).containsSubsequence("T01:00:00Z", "T00:00:00Z");
  }

  @Test
  void onlyALiveListingTakesChanges() {
    assertFails(attempt("remove", "news", "a"), 5, "no listing news");
    succeeded(tryBuild(export("a1"), "--key id --sort score"));

    assertFails(attempt("put", "news", export("b2")), 2, "not a live listing", "--live");
    assertFails(attempt("follow", "news", "--stream", "changes"), 2, "not a live listing");
    assertThat(server.sync().keys("*live")).isEmpty();
  }

  @Test
  void liveOptionsAreChecked() {
    String live = "--sort score --live --rewind 1h ";
    assertFails(tryBuild(export("a1"), live), 2, "--live needs entries with keys");
    assertFails(tryBuild(export("a1"), live + "--key id --limit 5"), 2, "--limit");
    assertFails(tryBuild(export("a1"), "--key id --sort score --live"), 2, "--rewind");
    assertFails(tryBuild(export(""), live + "--key id --allow-empty"), 3, "--sort-as");
    assertFails(
        tryBuild(export("a1"), live + "--key id --discard-changes --every 1h"), 2, "--every");
    server.sync().configSet("maxmemory-policy", "allkeys-lru");
    assertFails(tryBuild(export("a1"), live + "--key id"), 3, "allkeys-lru");
  }

  @Test
  void anEmptyListingFillsAndEmptiesAgain() {
    build("", "1h --allow-empty --sort-as number");

    put("a1 b10");
    assertThat(page()).isEqualTo("b10 a1");
    run("remove", "news", "--keys", file(List.of("a", "b")));
    assertThat(page()).isEmpty();
  }

  @Test
  void aPutGoesThroughTheListingsRulesAtItsOwnTime() {
    Path source = file(List.of("{\"id\":\"a\",\"score\":1,\"from\":\"2020-01-01T00:00:00Z\"}"));
    succeeded(
        tryBuild(
            source,
            "--key id --sort score --where from<=now --fields id,score --live --rewind 1h"));
    String from = "{\"id\":\"%s\",\"score\":2,\"from\":\"%s\"}";

    run(
        "put",
        "news",
        file(List.of(from.formatted("b", Instant.now()), from.formatted("a", "2999-01-01"))));

    assertThat(page()).isEqualTo("b2");
    assertThat(run("page", "news").out()).doesNotContain("from");
  }

  @Test
  void aStoresKeyIsGivenBesideTheEntry() {
    server.sync().set("post:1", entry("a1"));
    run("build", server.uri(), "--bucket", "post:", "--name", "news", "--sort", "score", "--live");

    assertFails(attempt("put", "news", export("b2")), 3, "no key");
    assertFails(attempt("put", "news", export("b2 c3"), "--as", "2"), 2, "one entry");
    run("put", "news", export("b2"), "--as", "2");
    run("put", "news", export("c3"), "--as", "1");

    assertThat(page()).isEqualTo("c3 b2");
    run("build", server.uri(), "--bucket", "post:", "--name", "news", "--sort", "score", "--live");
    assertThat(page()).isEqualTo("c3 b2");
  }

  @Test
  void anOlderVersionIsSkippedEvenAfterARemoval() {
    build("a5", "1h --latest-by score");

    assertThat(put("a4 b7 b6").out()).contains("Put 1 entry", "skipped 2");
    run("remove", "news", "b");
    put("b6");
    assertThat(page()).isEqualTo("a5");
    put("b7");
    assertThat(page()).isEqualTo("b7 a5");
  }

  @Test
  void aFullLogRefusesFurtherKeysButTakesRemovals() {
    build("a1 b2 c3", "1h --max-changes 3");
    put("d4 e5");

    assertFails(attempt("put", "news", export("f6 g7")), 3, "--max-changes 3");
    put("f6 d9 d8");
    assertFails(attempt("put", "news", export("g7")), 3, "--max-changes 3");
    run("remove", "news", "a", "e");
    assertFails(attempt("remove", "news", "b"), 3, "--max-changes 3");
    assertThat(page()).isEqualTo("d8 f6 c3 b2");
  }

  @Test
  void aFullRedisTakesRemovalsAndEditsOnly() {
    build("a1 b2 c3", "1h");
    put("d4");
    server.sync().configSet("maxmemory", "1");

    assertFails(attempt("put", "news", export("e5")), 3, "nine tenths full");
    put("d9");
    run("remove", "news", "a");
    assertThat(page()).isEqualTo("d9 c3 b2");
  }

  @Test
  void aJobsLiveListingsAreAllCheckedFirst() throws IOException {
    Path job =
        Files.writeString(
            folder.resolve("job.yaml"),
            """
            source: %s
            listings:
              - {name: byId, key: id, sort: id, sort-as: text, live: true, rewind: 1h}
              - {name: news, key: id, sort: score, live: true, rewind: 1h, max-changes: 50}
              - {name: plain, key: id, sort: score}
            """
                .formatted(export("a2 b1")));
    run("build", "--job", job);

    assertFails(attempt("put", "--job", job, export("c\"high\"")), 3, "news cannot take");
    run("put", "--job", job, export("d0"));
    run("remove", "--job", job, "a");

    assertThat(Stream.of("byId", "news", "plain").map(LiveFixture::page))
        .containsExactly("d0 b1", "b1 d0", "a2 b1");
  }

  @Test
  void cursorsAndVersionsKnowTheLastChange() {
    build("a1 b2 c3 d4", "1h");
    try (PageReader reader =
        PageReader.builder().noticeWithin(Duration.ofHours(1)).open(server.uri())) {
      ListingReader news = reader.listing("news");
      Slice first = news.slice(0, 2);

      reader.writer("news").putAll(entries("e9 f8"));

      Slice next = news.slice(first.next().orElseThrow(), 2);
      assertThat(next.entries()).map(entry -> entry.key().get(0)).containsExactly("b", "a");
      assertThat(next.offset()).isEqualTo(4);
      assertThat(next.version()).isNotEqualTo(first.version());
      assertThat(next.generation()).isEqualTo(first.generation());
    }
  }

  @Test
  void editsOfOneKeyTakeNoMoreRoom() {
    build("a1", "1h");

    run("put", "news", file(IntStream.range(0, 3000).mapToObj(n -> entry("b" + n)).toList()));

    assertThat(page()).isEqualTo("b2999 a1");
    assertThat(server.sync().zcard("prepage:{news}:overlay")).isEqualTo(2);
    assertThat(server.sync().hlen("prepage:{news}:log")).isOne();
  }

  @Test
  void aRepeatedCommandCannotUndoWhatOvertookIt() {
    build("a1", "1h");
    try (var proxy = new FaultProxy(server);
        PageReader reader = PageReader.open(proxy.uri())) {
      var lost =
          proxy.insteadOfReply(
              FaultProxy.word("change"),
              () -> {
                run("remove", "news", "b");
                proxy.cut();
              });

      reader.writer("news").put(entry("b2"));

      assertThat(lost).isCompleted();
      assertThat(page()).isEqualTo("a1");
    }
  }

  @Test
  void aLostOverlayIsAnErrorUntilABuildMakesItAgain() {
    build("a1 b2", "1h");
    run("remove", "news", "b");
    server.sync().del("prepage:{news}:overlay");

    assertFails(attempt("page", "news"), 1, "lost");
    assertFails(attempt("remove", "news", "a"), 1, "lost");
    build("a1 b2", "1h");
    assertThat(page()).isEqualTo("a1");
  }

  @Test
  void aReaderNoticesThatRedisHasGoneBackInTime() {
    build("a1", "1h");
    List<String> keys = server.sync().keys("prepage:{news}:*");
    Map<String, byte[]> dumps =
        keys.stream().collect(Collectors.toMap(k -> k, server.sync()::dump));
    try (PageReader reader = PageReader.builder().noticeWithin(Duration.ZERO).open(server.uri())) {
      put("b2");
      assertThat(reader.listing("news").page(1).totalEntries()).isEqualTo(2);

      server.sync().del(server.sync().keys("prepage:{news}:*").toArray(String[]::new));
      dumps.forEach((key, dump) -> server.sync().restore(key, 0, dump));
      put("c3");

      assertThat(reader.listing("news").page(1).entries())
          .map(entry -> entry.key().get(0))
          .containsExactly("c", "a");
    }
  }
}
