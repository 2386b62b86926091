package dev.prepage.store.pages;

import static dev.prepage.model.PrepageException.Kind.BUSY;
import static dev.prepage.model.PrepageException.Kind.FAILED;
import static dev.prepage.store.pages.StagedBuild.KEYS;
import static dev.prepage.store.pages.StagedBuild.grouped;
import static dev.prepage.store.pages.StagedBuild.plain;
import static org.assertj.core.api.Assertions.assertThat;

import dev.prepage.model.PrepageException;
import dev.prepage.store.redis.Eventually;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PublicationTest extends OneServer {
  @Test
  void onlyPublishingMovesThePointer() {
    String first = plain(uri, 3).publish(1);
    try (StagedBuild build = plain(uri, 600).record().write()) {
      build.publication.verify();
      assertThat(current()).isEqualTo(first);
      build.publication.publish();
      assertThat(current()).isEqualTo(build.generation);
      assertThat(build.publication.current()).contains(build.meta);
    }
    assertThat(keysOf(current())).hasSize(600 + 4 + 1);
    assertThat(redis().ttl(KEYS.current())).isEqualTo(-1);
    assertThat(redis().exists(KEYS.lease())).isZero();
  }

  @Test
  void aSecondBuildIsToldWhoHoldsTheLease() {
    try (StagedBuild first = plain(uri, 1)) {
      assertFails(BUSY, () -> plain(uri, 1)).contains("pid " + ProcessHandle.current().pid());
      assertFails(BUSY, () -> first.store.drop("news"));
      assertThat(redis().ttl(KEYS.lease())).isBetween(1L, 30L);
    }
  }

  @Test
  void theLeaseIsRenewedAndItsLossIsAnnounced() {
    var waits = new Waits(Duration.ofSeconds(5), Waits.USUAL.forReplicas());
    try (StagedBuild build = plain(uri, 1, waits)) {
      var loss = new CompletableFuture<PrepageException>();
      build.publication.onLeaseLost(loss::complete);
      long firstEnd = redis().pexpiretime(KEYS.lease());
      Eventually.holds("it is renewed", () -> redis().pexpiretime(KEYS.lease()) > firstEnd);
      endLease();
      assertThat(loss).succeedsWithin(Duration.ofMinutes(1)).asString().contains("lost its lease");
    }
  }

  @Test
  void aMissingPageFailsTheVerification() {
    try (StagedBuild build = plain(uri, 600).record().write()) {
      losePage(build.generation);
      assertFails(FAILED, build.publication::verify).contains("lost 1 of the 605 keys");
    }
    assertThat(redis().keys("prepage:news:*")).isEmpty();
  }

  @Test
  void retiredGenerationsExpireMetaFirstAndKeptOnesNever() {
    String first = grouped(uri, 1750).publish(1);
    String second = plain(uri, 3).publish(1);
    assertKept(first);
    String third = plain(uri, 3).publish(1);

    assertThat(keysOf(first)).hasSize(3500 + 18 + 4 + 1);
    assertExpiring(first);
    long metaEnd = redis().pexpiretime(KEYS.meta(first));
    assertThat(keysOf(first)).allMatch(key -> redis().pexpiretime(key) >= metaEnd);
    assertKept(second);
    assertKept(third);
  }

  @Test
  void anIncompleteGenerationDoesNotDisplaceTheLastGoodOne() {
    String good = plain(uri, 3).publish(1);
    String damaged = plain(uri, 3).publish(1);
    losePage(damaged);
    plain(uri, 3).publish(1);
    assertKept(good);
    assertExpiring(damaged);
  }

  @ParameterizedTest
  @ValueSource(strings = {"*:meta", "*:groups:2", "*:index:3", "*:2:*7}:", "*:current"})
  void unchangedIsNotConfirmedOnceAKeyIsLost(String lost) {
    String generation = grouped(uri, 101).publish(1);
    try (StagedBuild build = plain(uri, 1)) {
      assertThat(build.publication.confirmUnchanged()).isTrue();
      redis().del(redis().keys(lost).get(0));
      assertThat(build.publication.confirmUnchanged()).isFalse();
      assertThat(build.publication.current().orElseThrow().generation()).isEqualTo(generation);
    }
  }

  @Test
  void groupPagesAreRetiredAlthoughTheDirectoryIsLost() {
    String first = grouped(uri, 150).publish(0);
    redis().del(KEYS.directory(first, 1));
    plain(uri, 1).publish(0);
    assertExpiring(first);
  }

  @Test
  void theCurrentGenerationIsRetiredAlthoughTheHistoryIsLost() {
    String first = grouped(uri, 150).publish(0);
    redis().del(KEYS.history(), KEYS.groupRecords());
    plain(uri, 1).publish(0);
    assertExpiring(first);
  }

  @Test
  void aStaleBuildNeitherPublishesNorDamagesNorLeaks() {
    plain(uri, 3).publish(0);
    StagedBuild stale = grouped(uri, 150).record().write();
    endLease();
    var removedFolders = new ArrayList<String>();
    StagedBuild next = plain(uri, 3);
    next.publication.cleanUpEarlierBuilds(removedFolders::add);
    assertThat(removedFolders).containsExactly("temp-folder");
    assertThat(keysOf(stale.generation)).isEmpty();
    next.record().write();

    stale.write();
    stale.groups.clear(); // They were in the temp folder.
    assertFails(FAILED, () -> stale.publication.cleanUpEarlierBuilds(removedFolders::add));
    assertFails(FAILED, stale.publication::publish).contains("lost its lease");
    assertThat(stale.publication.retire(0)).isPresent();
    stale.publication.fail(PrepageException.failed("stale"));
    stale.close();

    assertThat(keysOf(stale.generation)).isEmpty();
    assertThat(next.publish(0)).isEqualTo(current());
    assertThat(store.status("news").lastFailure()).isEmpty();
  }

  @Test
  void aBuildCleansUpAfterRedisForgotItsRecords() {
    try (StagedBuild build = grouped(uri, 150).record()) {
      redis().flushall();
      build.write();
      assertFails(FAILED, build.publication::verify).contains("lost its lease");
    }
    assertThat(redis().keys("*")).isEmpty();
  }

  @Test
  void oldRecordsAreForgottenAfterOneMoreSweep() {
    String retired = grouped(uri, 5).publish(0);
    try (StagedBuild killed = grouped(uri, 5).record()) {
      endLease();
      String kept = plain(uri, 1).publish(0);
      killed.write();
      redis().hset(KEYS.history(), "swept:" + killed.generation, "2020-01-01T00:00:00Z");
      redis().hset(KEYS.history(), "retired:" + retired, "2020-01-01T00:00:00Z");
      plain(uri, 1).record().close();

      assertThat(keysOf(killed.generation)).isEmpty();
      assertThat(redis().hkeys(KEYS.history()))
          .containsExactlyInAnyOrder("kept", "succeeded", "meta:" + kept);
      assertThat(redis().exists(KEYS.groupRecords())).isZero();
    }
  }

  @Test
  void anInterruptedThreadStillCleansUp() {
    StagedBuild build = plain(uri, 600).record().write();
    Thread.currentThread().interrupt();
    build.close();
    assertThat(Thread.interrupted()).isTrue();
    assertThat(keysOf(build.generation)).isEmpty();
    assertThat(redis().exists(KEYS.lease())).isZero();
  }

  @Test
  void nothingScans() {
    redis().configResetstat();
    List.of(1, 2, 3).forEach(round -> grouped(uri, 5).publish(1));
    store.rollback("news");
    store.drop("news");
    assertThat(redis().info("commandstats")).doesNotContain("scan", "cmdstat_keys", "config|get");
  }
}
