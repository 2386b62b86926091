package dev.prepage.store.pages;

import static dev.prepage.model.PrepageException.Kind.REFUSED;
import static dev.prepage.store.pages.StagedBuild.plain;
import static java.util.Collections.nCopies;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FullRedisTest extends OneServer {
  @Test
  void whatTheRoomCheckAdmitsFits() {
    try (StagedBuild build = plain(uri, 5000)) {
      long free = 4 << 20;
      leaveFree(free);
      assertFails(REFUSED, () -> store.checkRoom(List.of(build.meta))).contains("maxmemory", "MB");
      while (!admits(build)) {
        leaveFree(free += 100_000);
      }
      assertThat(free).isLessThan(build.meta.bytes() * 3 / 2);
      assertFails(REFUSED, () -> store.checkRoom(List.of(build.meta, build.meta)));
      build.record().write().publication.verify();
    }
  }

  @Test
  void withoutMaxmemoryTheMachineIsTheLimit() {
    try (StagedBuild build = plain(uri, Integer.MAX_VALUE)) {
      assertFails(REFUSED, () -> store.checkRoom(nCopies(100, build.meta)))
          .contains("machine's memory");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"noeviction", "allkeys-lru"})
  void fillingUpDuringTheWriteIsRefused(String policy) {
    redis().configSet("maxmemory-policy", policy);
    try (StagedBuild build = plain(uri, 5000).record()) {
      leaveFree(2 << 20);
      assertFails(REFUSED, build::write).contains("no room");
    }
    assertThat(redis().keys("prepage:news:*")).isEmpty();
  }

  @Test
  void aFullRedisCanStillBeRolledBackCleanedUpAndDropped() {
    plain(uri, 10).publish(1);
    plain(uri, 10).publish(1);
    try (StagedBuild killed = plain(uri, 10).record().write()) {
      endLease();
      redis().configSet("maxmemory", "1");
      try (StagedBuild next = plain(uri, 10)) {
        next.publication.cleanUpEarlierBuilds(folder -> {});
      }
      assertThat(keysOf(killed.generation)).isEmpty();
      assertExpiring(store.rollback("news").from());
      store.drop("news");
      assertThat(redis().dbsize()).isZero();
    }
  }

  private static boolean admits(StagedBuild build) {
    return catchThrowable(() -> store.checkRoom(List.of(build.meta))) == null;
  }

  private static void leaveFree(long bytes) {
    redis().configSet("maxmemory", Long.toString(Memory.used(server) + bytes));
  }
}
