package dev.prepage.store.pages;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ListingKeysTest {
  @Test
  void everyKeyOfAListingIsOwn() {
    var keys = new ListingKeys("app", "news");
    for (int round = 0; round < 20_000; round++) {
      assertThat(ListingKeys.isOwn("app", keys.meta(ListingKeys.newGeneration()))).isTrue();
    }
    String id = ListingKeys.newGeneration();
    assertThat(
            List.of(
                ListingKeys.listings("app"),
                keys.current(),
                keys.lease(),
                keys.history(),
                keys.groupRecords(),
                keys.page(id, 10, List.of()),
                keys.page(id, 1, List.of("{a}:\n", "")),
                keys.directory(id, 1),
                keys.index(id, 0),
                keys.probe(id, 0)))
        .allMatch(key -> ListingKeys.isOwn("app", key))
        .noneMatch(key -> ListingKeys.isOwn("ap", key));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "app:{user1}:profile",
        "app:order:202401151230:1",
        "app:device:a1b2c3d4e5f6:meta",
        "app:user:subscription:1",
        "app:news:7hq2m9xk4tvb:0",
        "app:listings:1"
      })
  void anApplicationsKeyIsNot(String key) {
    assertThat(ListingKeys.isOwn("app", key)).isFalse();
  }
}
