package dev.prepage.store.pages;

import static dev.prepage.store.pages.StagedBuild.KEYS;
import static dev.prepage.store.pages.StagedBuild.plain;
import static org.assertj.core.api.Assertions.assertThat;

import dev.prepage.store.redis.Eventually;
import dev.prepage.store.redis.FaultProxy;
import io.lettuce.core.ScriptOutputType;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class StatusReaderTest extends OneServer {
  private static final String COPY_NEWS =
      """
      for i = 1, ARGV[1] do
        local name = 'copy' .. i
        redis.call('SADD', 'prepage:listings', name)
        redis.call('COPY', 'prepage:{news}:current', 'prepage:{' .. name .. '}:current')
        redis.call('COPY', 'prepage:{news}:history', 'prepage:{' .. name .. '}:history')
        redis.call('COPY', 'prepage:news:' .. ARGV[2] .. ':meta',
          'prepage:' .. name .. ':' .. ARGV[2] .. ':meta')
      end
      return 1
      """;

  @Test
  void asksAboutEveryListingBeforeItNeedsAnAnswer() throws Exception {
    copyNews(1_999);
    var answers = new CompletableFuture<Boolean>();
    try (var proxy =
            new FaultProxy(
                server, reply -> !reply.contains("kept") || answers.join() ? reply : "");
        var distant = PageStore.open(PageStoreAddress.of(proxy.uri(), "prepage"))) {
      redis().configResetstat();
      var statuses = CompletableFuture.supplyAsync(distant::statuses);
      Eventually.holds(
          "all are asked for their history and their live state",
          () -> redis().info("commandstats").contains("hgetall:calls=4000,"));
      answers.complete(true);

      assertThat(statuses.join()).hasSize(2_000).allMatch(status -> status.current().isPresent());
    }
  }

  @Test
  void readsMoreListingsThanFitInOneBatch() {
    copyNews(2_100);

    assertThat(store.statuses().stream().map(ListingStatus::listing)).isEqualTo(store.listings());
  }

  @Test
  void onlyTheListingInANewerFormatSaysSo() {
    String generation = copyNews(1);
    redis().set(KEYS.meta(generation), "{\"format\":99}");

    List<ListingStatus> statuses = store.statuses();

    assertThat(statuses.get(0).unreadable()).isEmpty();
    assertThat(statuses.get(0).current()).isPresent();
    assertThat(statuses.get(1).unreadable().orElseThrow()).contains("format 99", "upgrade");
    assertThat(statuses.get(1).lost()).isFalse();
  }

  private static String copyNews(int copies) {
    String generation = plain(uri, 1).publish(1);
    redis().eval(COPY_NEWS, ScriptOutputType.INTEGER, new String[0], "" + copies, generation);
    return generation;
  }
}
