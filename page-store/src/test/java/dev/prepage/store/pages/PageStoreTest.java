package dev.prepage.store.pages;

import static dev.prepage.model.PrepageException.Kind.NOT_FOUND;
import static dev.prepage.model.PrepageException.Kind.REFUSED;
import static dev.prepage.model.PrepageException.Kind.USAGE;
import static dev.prepage.store.pages.StagedBuild.KEYS;
import static dev.prepage.store.pages.StagedBuild.grouped;
import static dev.prepage.store.pages.StagedBuild.plain;
import static org.assertj.core.api.Assertions.assertThat;

import dev.prepage.model.PrepageException;
import java.util.List;
import org.junit.jupiter.api.Test;

class PageStoreTest extends OneServer {
  @Test
  void aRollbackHoldsUntilResumed() {
    String first = plain(uri, 3).publish(1);
    String second = plain(uri, 3).publish(1);

    assertThat(store.rollback("news").from()).isEqualTo(second);
    assertThat(current()).isEqualTo(first);
    assertExpiring(second);
    try (StagedBuild build = plain(uri, 3)) {
      assertFails(REFUSED, build.publication::checkNotHeld).contains("prepage resume news");
      assertFails(REFUSED, build.publication::confirmUnchanged);
    }

    assertThat(store.resume("news")).isTrue();
    assertThat(store.resume("news")).isFalse();
    plain(uri, 3).publish(1);
    assertThat(store.rollback("news").to().generation()).isEqualTo(first);
    assertFails(REFUSED, () -> store.rollback("news")).contains("no earlier generation");
  }

  @Test
  void aRollbackStopsARunningBuild() {
    String first = plain(uri, 3).publish(1);
    plain(uri, 3).publish(1);
    StagedBuild running = plain(uri, 3).record().write();
    store.rollback("news");
    assertThat(keysOf(running.generation)).isNotEmpty();
    assertFails(REFUSED, running.publication::publish).contains("held");
    running.close();
    assertThat(current()).isEqualTo(first);
    assertThat(keysOf(running.generation)).isEmpty();
  }

  @Test
  void aRollbackPassesOverIncompleteGenerations() {
    String first = plain(uri, 3).publish(2);
    String second = plain(uri, 3).publish(2);
    plain(uri, 3).publish(2);
    losePage(second);
    assertThat(store.rollback("news").incomplete()).containsExactly(second);
    assertThat(current()).isEqualTo(first);
  }

  @Test
  void aRollbackWithNoCompleteTargetChangesNothing() {
    String first = plain(uri, 3).publish(1);
    String second = plain(uri, 3).publish(1);
    losePage(first);
    assertFails(REFUSED, () -> store.rollback("news")).contains(first);
    assertThat(current()).isEqualTo(second);
    assertThat(store.status("news").heldSince()).isEmpty();
  }

  @Test
  void dropLeavesNoKeyOfCurrentKeptRetiredOrKilledBuilds() {
    redis().set("prepage:newsroom:x", "someone else's");
    List.of(1, 2, 3).forEach(round -> grouped(uri, 120).publish(1));
    try (StagedBuild killed = grouped(uri, 120).record().write()) {
      endLease();
      store.drop("news");
      assertThat(redis().keys("*")).containsExactly("prepage:newsroom:x");
      killed.publication.fail(PrepageException.failed("too late"));
    }
    assertThat(redis().keys("*")).containsExactly("prepage:newsroom:x");
  }

  @Test
  void statusFollowsFailuresSuccessesAndLosses() {
    plain(uri, 3).publish(1);
    try (StagedBuild build = plain(uri, 3)) {
      assertThat(store.status("news").builder()).isPresent();
      build.publication.fail(PrepageException.refused("too few"));
    }
    ListingStatus failed = store.status("news");
    assertThat(failed.failing()).isTrue();
    assertThat(failed.lost()).isFalse();
    assertThat(failed.lastFailure().orElseThrow().message()).isEqualTo("too few");

    plain(uri, 3).publish(1);
    assertThat(store.statuses()).singleElement().matches(status -> !status.failing());

    redis().del(KEYS.current());
    assertThat(store.status("news").lost()).isTrue();
  }

  @Test
  void anUnknownListingIsNotFoundAndStaysUnknown() {
    assertFails(NOT_FOUND, () -> store.status("news"));
    assertFails(NOT_FOUND, () -> store.rollback("news"));
    assertFails(NOT_FOUND, () -> store.resume("news"));
    assertFails(NOT_FOUND, () -> store.drop("news"));
    assertThat(redis().dbsize()).isZero();
  }

  @Test
  void keysAreThoseOfFormatOne() {
    assertThat(KEYS.current()).isEqualTo("prepage:{news}:current");
    assertThat(KEYS.page("g", 3, List.of())).isEqualTo("prepage:news:g:3");
    assertThat(KEYS.page("g", 3, List.of("a:{%", ""))).isEqualTo("prepage:news:g:3:a%3A%7B%25:");
    assertFails(USAGE, () -> new ListingKeys("{one-slot}", "news"));
    assertFails(USAGE, () -> new ListingKeys("prepage", "a:b"));
  }
}
