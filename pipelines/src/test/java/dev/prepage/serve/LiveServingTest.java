package dev.prepage.serve;

import static org.assertj.core.api.Assertions.assertThat;

import dev.prepage.model.listing.Listing;
import dev.prepage.store.live.Follower;
import dev.prepage.store.pages.PageStore;
import dev.prepage.store.pages.PageStoreAddress;
import dev.prepage.store.redis.Eventually;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LiveServingTest {
  private static final String FIRST = "/listings/news/pages/1";

  @AutoClose private final Served served = new Served();

  @Test
  void aChangeEndsAnEtagAndShowsInTheMetrics(@TempDir Path folder) throws Exception {
    served.build(
        folder,
        List.of("{\"id\":1,\"n\":1}", "{\"id\":2,\"n\":2}"),
        Listing.named("news").key("id").sort("n").live(true).rewind(Duration.ofHours(1)));
    String tag = Served.header(served.get(FIRST), "ETag");
    assertThat(statusIfNot(tag)).isEqualTo(304);

    served.redis().sync().xadd("changes", "remove", "2");
    try (PageStore store = PageStore.open(PageStoreAddress.of(served.redis().uri(), "prepage"))) {
      new Follower(store.access("news"), "changes", note -> {}).step();
    }

    Eventually.holds("the tag is outdated", () -> statusIfNot(tag) == 200);
    assertThat(served.get(FIRST).body()).contains("\"totalEntries\":1,");
    assertThat(served.get("/listings/news/locate?key=1").body()).contains("\"position\":1");
    assertThat(served.get("/metrics").body().replace("{listing=\"news\"}", "").lines())
        .contains(
            "prepage_listing_entries 1",
            "prepage_listing_changes_since_build 1",
            "prepage_listing_logged_changes 1",
            "prepage_listing_standing_removals 1",
            "prepage_listing_follower_lag_seconds 0.0",
            "prepage_listing_follower_gap 0");
  }

  private int statusIfNot(String tag) throws Exception {
    return served
        .send(
            served.request(FIRST).header("If-None-Match", tag),
            HttpResponse.BodyHandlers.discarding())
        .statusCode();
  }
}
