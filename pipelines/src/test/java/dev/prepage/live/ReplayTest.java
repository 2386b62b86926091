package dev.prepage.live;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.prepage.cli.Cli;
import dev.prepage.store.redis.FaultProxy;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class ReplayTest extends LiveFixture {
  private static final String LIVE = "--key id --sort score --live --rewind ";

  @Test
  void aPutIsReplayedUntilABuildHasReadIt() {
    build("a1 b2", "1h");
    put("a5");

    assertThat(build("a1 b3", "1h").out()).contains("1 put replayed");
    assertThat(page()).isEqualTo("a5 b3");

    Path respelled = file(List.of("{ \"score\": 5, \"id\": \"\\u0061\" }", entry("b3")));
    succeeded(tryBuild(writtenAt(respelled, Instant.now()), LIVE + "1h"));
    build("a7 b3", "1h");
    assertThat(page()).isEqualTo("a7 b3");

    succeeded(tryBuild(writtenAt(export("a1 b4"), Instant.now().minusSeconds(600)), LIVE + "1h"));
    assertThat(page()).isEqualTo("a5 b4");
  }

  @Test
  void aLaterVersionInTheSourceEndsTheReplayAndAnEarlierOneNever() {
    build("a1 b1", "1h --latest-by score");
    put("a5 b5");

    build("a6 b5", "1h --latest-by score");
    assertThat(page()).isEqualTo("a6 b5");
    build("a6 b2", "1h --latest-by score");
    assertThat(page()).isEqualTo("a6 b5");
  }

  @Test
  void pastTheHorizonTheSourceWinsEvenIfItIsUnchanged() {
    build("a1 b2", "1h");
    put("a5 c3");

    JsonNode report = build("a1 b2", "0s --json").json();

    assertThat(report.get("outcome").asText()).isEqualTo("unchanged");
    assertThat(report.at("/changes/expired").asInt()).isEqualTo(2);
    assertThat(page()).isEqualTo("b2 a1");
  }

  @Test
  void aBuildThatChangesNothingKeepsTheVersion() {
    build("a1 b2", "1h");
    put("c3");
    String version = liveStatus().get("version").asText();

    build("a1 b2", "1h");

    assertThat(liveStatus().get("version").asText()).isEqualTo(version);
    assertThat(liveStatus().get("sinceBuild").asInt()).isZero();
  }

  @Test
  void aRemovalHoldsWhileAnyKeptSourceHasTheKeyListedOrNot() {
    String options = "0s --where score>0";
    build("a1 b2 c3", options);
    run("remove", "news", "b");

    assertThat(build("a1 b2 c4", options).out()).contains("1 entry hidden by removals");
    build("a1 b0 c5", options);
    build("a1 b0 c6", options);
    build("a1 b2 c7", options);
    assertThat(page()).isEqualTo("c7 a1");

    build("a1 c8", options);
    run("rollback", "news");
    assertThat(page()).isEqualTo("c7 a1");
    run("resume", "news");
    build("a1 c8", options);
    build("a1 c9", options);
    assertThat(liveStatus().get("changes").asInt()).isZero();

    assertFails(tryBuild(export("a1 b2 c3"), LIVE + "1h"), 3, "has forgotten", "--rewind");
    assertThat(page()).isEqualTo("c9 a1");
  }

  @Test
  void aPurgeOfRemovedEntriesIsNoShrinking() {
    build("a1 b2 c3 d4 e5 f6 g7 h8 i9", "1h");
    run("remove", "news", "e", "f", "g", "h", "i");

    assertFails(tryBuild(export("a1"), LIVE + "1h"), 3, "has shrunk");
    assertThat(page()).isEqualTo("d4 c3 b2 a1");
    build("a1 b2 c3 d4", "1h");
  }

  @Test
  void aRollbackKeepsEveryChangeAndAHeldListingTakesMore() {
    build("a1 b2 c3", "1h");
    put("d4");
    build("a1 b7 c3 d4", "1h --page-size 3");
    run("remove", "news", "c");

    run("rollback", "news");
    put("e0");

    assertThat(page()).isEqualTo("d4 b2 a1 e0");
  }

  @Test
  void changesAreDiscardedOnlyOnRequest() {
    succeeded(tryBuild(export("a1 b2"), "--key id --sort score"));
    build("a1 b2 c3", "1h");
    run("remove", "news", "b");

    assertFails(attempt("rollback", "news"), 3, "not live", "--discard-changes");
    assertFails(tryBuild(export("a1 b2"), "--key id --sort score"), 3, "lacks --live");
    String rekeyed = "--key id,score --sort score --live --rewind 1h";
    assertFails(tryBuild(export("a1 b2"), rekeyed), 3, "another --key", "--discard-changes");
    assertThat(page()).isEqualTo("c3 a1");

    succeeded(tryBuild(export("a1 b2"), rekeyed + " --discard-changes"));
    run("remove", "news", "a", "1");
    assertThat(page()).isEqualTo("b2");
    succeeded(tryBuild(export("a1 b2"), "--key id --sort score --discard-changes --keep 0"));
    assertThat(page()).isEqualTo("b2 a1");
    assertThat(server.sync().keys("prepage:{news}:*"))
        .noneMatch(key -> key.matches(".*(live|log|lay)"));
  }

  @Test
  void aChangeDuringABuildWithoutLiveStopsIt() {
    build("a1 b2", "1h");
    try (var proxy = new FaultProxy(server)) {
      var removed = proxy.before(FaultProxy.word("stage"), () -> run("remove", "news", "b"));

      Cli.Result plain =
          Cli.run(
              "build",
              export("a1 b2"),
              "--name",
              "news",
              "--sort",
              "score",
              "--redis",
              proxy.uri());

      assertThat(removed).isCompleted();
      assertFails(plain, 3, "lacks --live");
      assertThat(page()).isEqualTo("a1");
    }
  }

  @Test
  void whatAKilledRollbackStagedIsNobodyElsesToUse() {
    succeeded(tryBuild(export("a1 b2"), "--key id --sort score"));
    build("a1 b2 c3", "1h");
    run("remove", "news", "b");
    try (var proxy = new FaultProxy(server)) {
      var killed = proxy.before(FaultProxy.word("stage"), proxy::sever);
      Cli.run("rollback", "news", "--discard-changes", "--redis", proxy.uri() + "?timeout=1s");
      assertThat(killed).isCompleted();
    }

    assertFails(attempt("rollback", "news"), 3, "--discard-changes");
    assertThat(page()).isEqualTo("c3 a1");
  }

  @Test
  void aPutThatNewOptionsCannotReadStopsTheBuild() {
    Path source =
        file(List.of("{\"id\":\"a\",\"score\":1,\"n\":1}", "{\"id\":\"b\",\"score\":2,\"n\":2}"));
    succeeded(tryBuild(source, LIVE + "1h"));
    run("put", "news", file(List.of("{\"id\":\"a\",\"score\":3,\"n\":\"many\"}")));
    String byN = "--key id --sort n --live --rewind 1h";

    assertFails(tryBuild(source, byN), 3, "key \"a\"", "many", "--max-rejects");
    assertThat(page()).isEqualTo("a3 b2");
    succeeded(tryBuild(source, byN + " --max-rejects 1"));
    assertThat(page()).isEqualTo("b2");
  }
}
