package dev.prepage.live;

import static org.assertj.core.api.Assertions.assertThat;

import dev.prepage.reader.PageReader;
import dev.prepage.store.live.Follower;
import dev.prepage.store.pages.PageStore;
import dev.prepage.store.pages.PageStoreAddress;
import dev.prepage.store.redis.Eventually;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FollowTest extends LiveFixture {
  @AutoClose
  private final PageStore store = PageStore.open(PageStoreAddress.of(server.uri(), "prepage"));

  private final List<String> notes = new ArrayList<>();

  @Test
  void itResumesWhereItStoppedAndKeepsBadMessagesAside() {
    build("a1 b2", "1h");
    add("put", entry("c3"), "origin", "shop");
    String bad = add("put", "{\"id\":");
    add("delete", "a");
    add("put", entry("d4"), "remove", "a");
    add("remove", "b");

    follow();
    assertThat(page()).isEqualTo("c3 a1");
    put("b5");
    add("put", entry("e0"));
    assertThat(liveStatus().at("/streams/0/lagSeconds").asDouble()).isPositive();
    follow();

    assertThat(page()).isEqualTo("b5 c3 a1 e0");
    assertThat(notes).hasSize(3).first().asString().contains(bad, "prepage:{news}:unread");
    assertThat(liveStatus().get("unread").asInt()).isEqualTo(3);
    assertThat(liveStatus().at("/streams/0/lagSeconds").asDouble()).isZero();
    assertThat(
            server
                .sync()
                .xrange("prepage:{news}:unread", io.lettuce.core.Range.unbounded())
                .get(0)
                .getBody())
        .containsEntry("id", bad)
        .containsEntry("put", "{\"id\":");
    assertThat(server.sync().xlen("changes")).isEqualTo(6);
  }

  @Test
  void aLateFollowerCannotUndoANewerChange() {
    build("a1", "1h");
    try (PageReader reader = PageReader.open(server.uri())) {
      for (char id = 'b'; id < 'k'; id++) {
        add("put", entry(id + "2"));
        reader.writer("news").remove(String.valueOf(id));
      }
      for (char id = 'x'; id <= 'z'; id++) {
        reader.writer("news").remove(String.valueOf(id));
        add("put", entry(id + "3"));
      }
    }

    follow();

    assertThat(page()).isEqualTo("x3 y3 z3 a1");
  }

  @Test
  void pastTheHorizonAPutOnlyLiftsARemoval() {
    add("remove", "a");
    add("put", entry("a1"));
    add("put", entry("b2"));
    build("a7", "0s");

    follow();

    assertThat(page()).isEqualTo("a7");
    assertThat(notes).singleElement().asString().contains("horizon");
  }

  @Test
  void twoFollowersCountEachMessageOnce() {
    build("a1", "1h");
    List<Follower> both = List.of(follower(), follower());
    for (int n = 0; n < 6; n++) {
      add("put", entry("b" + n));
      add("nonsense", "");
      both.get(n % 2).step();
      both.get(1 - n % 2).step();
    }
    follow();

    assertThat(page()).isEqualTo("b5 a1");
    assertThat(liveStatus().toString())
        .contains("\"sinceBuild\":6,", "\"unread\":6,", "\"gap\":false");
  }

  @Test
  void compositeKeysAreArrays() {
    succeeded(tryBuild(export("a1 b2 c3"), "--key id,score --sort score --live --rewind 1h"));
    add("remove", "[\"a\",1]");
    add("remove", "b");
    add("remove", "[\"b\"]");

    follow();

    assertThat(page()).isEqualTo("c3 b2");
    assertThat(notes).hasSize(2).allMatch(note -> note.contains("2 parts"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"trimmed", "emptied", "deleted", "made again"})
  void aGapRaisesTheAlarmUntilABuildCoversIt(String how) {
    build("a1", "1h");
    add("put", entry("b2"));
    follow();
    server.sync().xtrim("changes", 0);
    add("put", entry("c3"));
    follow();
    run("status", "--max-age", "1h");

    String missed = add("put", entry("d4"));
    switch (how) {
      case "emptied" -> server.sync().xtrim("changes", 0);
      case "deleted" -> server.sync().xdel("changes", missed);
      case "made again" -> server.sync().del("changes");
      default -> {
        add("put", entry("e5"));
        server.sync().xtrim("changes", 1);
      }
    }
    if (!how.equals("emptied")) {
      add("put", entry("e5"));
    }
    follow();

    assertThat(page()).endsWith("c3 b2 a1").doesNotContain("d4");
    assertThat(notes).singleElement().asString().contains("gap");
    assertFails(attempt("status", "--max-age", "1h"), 3, "gap");
    build("a1 b2 c3 d4 e5", "0s");
    run("status", "--max-age", "1h");
  }

  @Test
  void withAFullLogRemovalsGoOnAndPutsWaitForABuild() {
    build("a1 b2", "1h --max-changes 1");
    Follower follower = follower();
    add("put", entry("c3"));
    add("put", entry("d4"));
    follower.step();
    add("remove", "a");
    follower.step();

    assertThat(page()).isEqualTo("c3 b2");
    assertThat(notes).singleElement().asString().contains("--max-changes");
    build("a1 b2", "1h --max-changes 9");
    drain(follower);
    assertThat(page()).isEqualTo("d4 c3 b2");
  }

  @Test
  void theCommandStaysUpUntilItIsStopped() throws Exception {
    build("a1", "1h");
    var command = new FutureTask<>(() -> attempt("follow", "news", "--stream", "changes"));
    var thread = new Thread(command);
    thread.start();

    add("put", entry("b2"));
    Eventually.holds("it shows", () -> page().equals("b2 a1"));
    server.sync().clientKill(io.lettuce.core.KillArgs.Builder.typeNormal());
    add("remove", "a");
    Eventually.holds("it shows after a reconnect", () -> page().equals("b2"));
    thread.interrupt();

    assertThat(succeeded(command.get()).err()).contains("Following changes for news");
    server.sync().set("text", "");
    assertFails(attempt("follow", "news", "--stream", "text"), 1, "text as a stream", "WRONGTYPE");
  }

  private static String add(String... fields) {
    return server.sync().xadd("changes", (Object[]) fields);
  }

  private Follower follower() {
    return new Follower(store.access("news"), "changes", notes::add);
  }

  private void follow() {
    drain(follower());
  }

  private static void drain(Follower follower) {
    Eventually.holds("the follower is idle", () -> !follower.step());
  }
}
