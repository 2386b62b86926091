package dev.prepage.store.pages;

import static dev.prepage.model.PrepageException.Kind.FAILED;
import static dev.prepage.store.pages.StagedBuild.plain;
import static dev.prepage.store.redis.FaultProxy.word;
import static org.assertj.core.api.Assertions.assertThat;

import dev.prepage.model.page.StoredMeta;
import dev.prepage.store.redis.FaultProxy;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Redis runs a command, and its sender never hears so. */
class LostReplyTest extends OneServer {
  private final FaultProxy proxy = new FaultProxy(server);

  @AfterEach
  void closeProxy() {
    proxy.close();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"acquire", "note", "SET", "EXISTS", "publish", "retire", "stamp", "release"})
  void aStepThatIsReplayedHasTheEffectOfOne(String step) {
    String first = plain(uri, 3).publish(1);
    String second = plain(uri, 3).publish(1);
    CompletableFuture<Void> lost = proxy.insteadOfReply(word(step), proxy::cut);
    String third = plain(proxy.uri(), 3).publish(1);

    assertThat(lost).isCompleted();
    assertThat(store.status("news").generations())
        .extracting(StoredMeta::generation)
        .containsExactly(third, second);
    assertKept(third);
    assertKept(second);
    assertExpiring(first);
  }

  @Test
  void aReplayedRollbackGoesBackOneGeneration() {
    plain(uri, 3).publish(2);
    String second = plain(uri, 3).publish(2);
    plain(uri, 3).publish(2);
    CompletableFuture<Void> lost = proxy.insteadOfReply(word("rollback"), proxy::cut);
    try (PageStore through = PageStore.open(PageStoreAddress.of(proxy.uri(), "prepage"))) {
      assertThat(through.rollback("news").to().generation()).isEqualTo(second);
    }
    assertThat(lost).isCompleted();
    assertThat(current()).isEqualTo(second);
  }

  @Test
  void aBuildThatIsCancelledWhilePublishingFindsOutThatItPublished() {
    Thread builder = Thread.currentThread();
    try (StagedBuild build = plain(proxy.uri(), 3).record().write()) {
      var unused =
          proxy.insteadOfReply(
              word("publish"),
              () -> {
                builder.interrupt();
                proxy.cut();
              });
      build.publication.publish();
    }
    assertThat(Thread.interrupted()).isTrue();
    assertThat(keysOf(current())).hasSize(3 + 4 + 1);
  }

  @Test
  void aPointerThatNoReplicaConfirmedIsInDoubtWhenRedisFallsSilent() {
    try (StagedBuild build = plain(proxy.uri() + "?timeout=2s", 3).record().write()) {
      build.publication.publish();
      proxy.sever();
      assertFails(FAILED, build.publication::confirmPublished).contains("may or may not");
      proxy.mend();
    }
    assertKept(current());
  }

  @Test
  void aGenerationThatMayBeCurrentIsNeverRemoved() {
    String generation;
    try (StagedBuild build = plain(proxy.uri() + "?timeout=3s", 3).record().write()) {
      generation = build.generation;
      var unused = proxy.insteadOfReply(word("publish"), proxy::sever);
      assertFails(FAILED, build.publication::publish).contains("may or may not");
      proxy.mend();
    }
    assertThat(current()).isEqualTo(generation);
    assertThat(keysOf(generation)).hasSize(3 + 4 + 1);
  }
}
