package dev.prepage.reader;

import static dev.prepage.reader.Posts.newest;
import static dev.prepage.reader.Posts.posts;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.prepage.model.listing.Listing;
import dev.prepage.model.order.Order;
import dev.prepage.model.order.SortKind;
import dev.prepage.reader.ReadException.Reason;
import dev.prepage.store.redis.Eventually;
import io.lettuce.core.RedisClient;
import io.lettuce.core.codec.ByteArrayCodec;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class PageReaderTest extends OneReader {
  record Post(String title, BigDecimal price) {}

  private static final Duration NEVER = Duration.ofDays(1);

  private static ListingReader news;

  @BeforeAll
  static void publish() {
    build(
        posts(650),
        newest("news").index(true),
        newest("by-author").groupBy("author"),
        newest("by-title").groupBy("title"),
        newest("empty").where("author=nobody"),
        newest("losing").groupBy("author").index(true),
        newest("cached"),
        newest("overwritten"));
    news = reader.listing("news");
  }

  @Test
  void aPageIsTheStoredDocument() {
    Page page = news.page(2);

    assertThat(new String(page.bytes(), UTF_8)).isEqualTo(redis.sync().get(keyOf("news", "2")));
    assertThat(List.of(page.number(), page.offset(), page.totalPages(), page.totalEntries()))
        .containsExactly(2L, 20L, 33L, 650L);
    assertThat(page.entries().get(0).key()).containsExactly("630");
    assertThat(page.values(Post.class).get(0))
        .isEqualTo(new Post("Post 630", new BigDecimal("600.00")));
    assertThatThrownBy(() -> page.values(Integer.class)).hasMessageContaining("key \"630\"");
  }

  @Test
  void metaGivesTheOptions() {
    var meta = news.meta();

    assertThat(List.of(meta.sort(), meta.sortAs(), meta.order(), meta.zone(), meta.key()))
        .isEqualTo(List.of("updated_at", SortKind.TIME, Order.DESC, "Z", List.of("id")));
  }

  @Test
  void valuesKeepEveryByte() {
    String value = "{\"id\":\"a\\\"\\u00e9\",\"n\":1e400,\"z\":[-0.0,600.00],\"s\":\"\\/]},\\\\\"}";
    build(List.of(value), Listing.named("exact").key("id").sort("n").index(true));
    ListingReader exact = reader.listing("exact");

    Entry entry = exact.page(1).entries().get(0);

    assertThat(entry.json()).isEqualTo(value);
    assertThat(entry.key()).containsExactly("a\"é");
    assertThat(entry.sort()).contains("1e400");
    assertThat(entry.value(JsonNode.class).at("/z/1")).hasToString("600.00");
    assertThat(new String(exact.slice(0).bytes(), UTF_8)).contains(value);
    assertThat(new String(exact.locate("a\"é").orElseThrow().bytes(), UTF_8)).contains(value);
  }

  @Test
  void aPageIsOneGetInTheSteadyState() {
    try (PageReader steady = PageReader.builder().noticeWithin(NEVER).open(redis.uri())) {
      steady.listing("news").page(1);
      redis.sync().configResetstat();

      IntStream.rangeClosed(1, 30).forEach(steady.listing("news")::page);

      assertThat(redis.sync().info("commandstats")).contains("cmdstat_get:calls=30,");
    }
  }

  @Test
  void thePointerIsCheckedInTheSameRoundTripAsThePage() {
    try (RedisClient client = RedisClient.create(redis.uri())) {
      var connection = client.connect(ByteArrayCodec.INSTANCE);
      ListingReader checking =
          PageReader.builder().noticeWithin(Duration.ZERO).over(connection).listing("news");
      checking.page(1);
      connection.setAutoFlushCommands(false);

      var page = checking.async().page(2);
      connection.flushCommands();

      assertThat(page).succeedsWithin(Duration.ofMinutes(1));
    }
  }

  @Test
  void theLocalCacheSparesRedisAndCannotBeChangedByACaller() {
    try (var caching =
        PageReader.builder().noticeWithin(NEVER).localCache(1 << 20).open(redis.uri())) {
      String first = caching.listing("cached").page(1).toString();
      caching.listing("cached").page(1).bytes()[0] = '!';
      redis.sync().del(keyOf("cached", "1"));

      assertThat(caching.listing("cached").page(1)).hasToString(first);
    }
  }

  @Test
  void readsOverTheApplicationsConnectionAndLeavesItOpen() {
    try (RedisClient client = RedisClient.create(redis.uri())) {
      var connection = client.connect(ByteArrayCodec.INSTANCE);
      try (PageReader own = PageReader.builder().over(connection)) {
        assertThat(own.listing("news").async().page(33).join().entries()).hasSize(10);
      }
      assertThat(connection.sync().ping()).isEqualTo("PONG");
    }
  }

  @Test
  void tellsWhatIsNotThere() {
    ListingReader authors = reader.listing("by-author");
    assertFails(Reason.NEVER_PUBLISHED, () -> reader.listing("other").page(1));
    assertFails(Reason.PAST_THE_END, () -> news.page(34));
    assertFails(Reason.PAST_THE_END, () -> news.page(Long.MAX_VALUE));
    assertFails(Reason.PAST_THE_END, () -> news.slice(650, 1));
    assertFails(Reason.PAST_THE_END, () -> authors.group("alice").page(12));
    assertFails(Reason.PAST_THE_END, () -> authors.group("alice").slice(216));
    assertFails(Reason.PAST_THE_END, () -> authors.group("alice").slice(Long.MAX_VALUE));
    assertFails(Reason.PAST_THE_END, () -> authors.groups(2));
    assertFails(Reason.NO_SUCH_GROUP, () -> authors.group("zoe").page(1));
    assertFails(Reason.NO_SUCH_GROUP, () -> authors.group("").slice(0));
    assertFails(Reason.NO_SUCH_GROUP, () -> authors.group("b").pageAt("2021-03-04"));
    assertThat(news.locate("651")).isEmpty();
  }

  @Test
  void refusesWrongArguments() {
    assertUsage("no braces", () -> PageReader.builder().prefix("{a}"));
    assertUsage("count from 1", () -> news.page(0));
    assertUsage("count from 0", () -> news.slice(-1));
    assertUsage("from 1 to 10000", () -> news.slice(0, 0));
    assertUsage("from 1 to 10000", () -> news.slice(0, 10_001));
    assertUsage("a time", () -> news.pageAt("soon"));
    assertUsage("has no groups", () -> news.group("alice").page(1));
    assertUsage("has no groups", () -> news.groups(1));
    assertUsage("grouped by author", () -> reader.listing("by-author").page(1));
    assertUsage("--index", () -> reader.listing("by-author").locate("1"));
    assertUsage("one part", () -> news.locate("1", "2"));
    assertThat(news.async().slice(0, -1)).failsWithin(Duration.ofMinutes(1));
  }

  @Test
  void anEmptyListingHasOneEmptyPage() {
    ListingReader empty = reader.listing("empty");

    assertThat(empty.page(1).entries()).isEmpty();
    assertThat(empty.pageAt("2021-03-04").number()).isOne();
    assertThat(empty.stream()).isEmpty();
    assertThat(empty.slice(0).next()).isEmpty();
  }

  @Test
  void findsEveryGroupInADirectoryOfSeveralPages() {
    ListingReader titles = reader.listing("by-title");
    var groups = new ArrayList<String>();
    for (int number = 1; number <= titles.groups(1).totalPages(); number++) {
      titles.groups(number).groups().forEach(group -> groups.add(group.values().get(0)));
    }

    assertThat(groups).hasSize(650).doesNotHaveDuplicates().isSorted();
    for (int edge : new int[] {0, 99, 100, 349, 599, 600, 649}) {
      assertFails(Reason.PAST_THE_END, () -> titles.group(groups.get(edge)).page(2));
      assertFails(Reason.NO_SUCH_GROUP, () -> titles.group(groups.get(edge) + "!").page(1));
    }
  }

  @Test
  void locatesMoreKeysThanOneBatchHolds() {
    var keys = IntStream.rangeClosed(1, 700).mapToObj(id -> List.of("" + id)).toList();

    Locations locations = news.locateAll(keys);

    assertThat(locations.found())
        .map(found -> found.places().get(0).position())
        .isEqualTo(IntStream.range(0, 650).mapToObj(i -> 650L - i).toList());
    assertThat(locations.missing()).isEqualTo(keys.subList(650, 700));
  }

  @Test
  void aLostKeyIsNeverTakenForTheEndOrForAnAbsentGroupOrKey() {
    ListingReader losing = reader.listing("losing");
    redis.sync().del(keyOf("losing", "1:alice"), keyOf("losing", "3:bob"));
    assertFails(Reason.PAGE_LOST, () -> losing.group("alice").page(1));
    assertFails(Reason.PAGE_LOST, () -> losing.group("bob").slice(30, 20));
    assertFails(Reason.PAGE_LOST, () -> losing.group("bob").stream().toList());
    assertFails(Reason.PAGE_LOST, () -> losing.locate("648"));

    remove(keyOf("losing", "index:*"));
    assertFails(Reason.PAGE_LOST, () -> losing.locate("no such key"));
    remove(keyOf("losing", "groups:*"));
    assertFails(Reason.PAGE_LOST, () -> losing.group("zoe").page(1));
    remove(keyOf("losing", "meta"));
    try (PageReader fresh = PageReader.open(redis.uri())) {
      assertFails(Reason.PAGE_LOST, () -> fresh.listing("losing").group("carol").slice(0));
    }
  }

  @Test
  void aPageThatSomethingOverwroteIsAClearError() {
    String key = keyOf("overwritten", "1");
    String page = redis.sync().get(key);
    for (String damaged : List.of("", "hello", "{}", page.substring(0, page.length() / 2))) {
      redis.sync().set(key, damaged);
      assertThatThrownBy(() -> reader.listing("overwritten").slice(0))
          .hasMessageContaining("not as its build wrote it");
    }
  }

  @Test
  void aStreamStaysOnItsGenerationAndOtherReadsMoveOn() {
    build(posts(60), newest("moving").pageSize(2));
    String old = keyOf("moving", "*");
    try (var trusting = PageReader.builder().noticeWithin(NEVER).open(redis.uri());
        var noticing = PageReader.open(redis.uri())) {
      assertThat(noticing.listing("moving").page(1).totalEntries()).isEqualTo(60);
      Iterator<Entry> finishing = reader.listing("moving").stream().iterator();
      Iterator<Entry> outlived = trusting.listing("moving").stream().iterator();

      build(posts(70), newest("moving").pageSize(2));

      Eventually.holds(
          "it is noticed", () -> noticing.listing("moving").meta().totalEntries() == 70);
      assertThat(finishing).toIterable().hasSize(60);
      assertThat(trusting.listing("moving").page(1).totalEntries()).isEqualTo(60);
      remove(old);
      assertFails(Reason.GENERATION_RETIRED, () -> outlived.forEachRemaining(entry -> {}));
      assertFails(Reason.GENERATION_RETIRED, outlived::next);
      assertThat(trusting.listing("moving").page(1).totalEntries()).isEqualTo(70);
    }
  }

  @Test
  void aCursorIsRefusedWhereItWouldMeanSomethingElse() {
    ListingReader authors = reader.listing("by-author");
    String alices = authors.group("alice").slice(0).next().orElseThrow();
    assertThat(authors.slice(alices).offset()).isEqualTo(20);
    assertFails(Reason.BAD_CURSOR, () -> authors.group("bob").slice(alices));
    assertFails(Reason.BAD_CURSOR, () -> news.slice(alices));

    build(posts(30), newest("turning"));
    String cursor = reader.listing("turning").slice(0).next().orElseThrow();
    build(posts(30), newest("turning").order(Order.ASC));
    assertFails(Reason.BAD_CURSOR, () -> reader.listing("turning").slice(cursor));

    ListingReader rekeyed = build(posts(30), newest("rekeyed"));
    String byId = rekeyed.slice(0).next().orElseThrow();
    build(posts(30), Listing.named("rekeyed").key("title").sort("updated_at"));
    assertFails(Reason.BAD_CURSOR, () -> rekeyed.slice(byId));
  }

  @Test
  void aCursorOfTheFirstReleaseStillWorks() {
    String afterPost21 =
        "AQCq-bZwAAAAAAAAAAoAAAAAAAAAAQAM7p_16n______MzIAAAVvbGRlcgAMMWt2YzBhOHB0djJnnm9Lxg";

    ListingReader older = build(posts(50), newest("older"));

    assertThat(older.slice(afterPost21, 1).entries().get(0).key()).containsExactly("20");
  }

  @Test
  void theDefaultMapperBindsTimesWithTheirOffsets() {
    record Timed(OffsetDateTime at, Instant same, LocalDate day) {}
    String time = "2021-03-04T05:06:07+02:00";
    String value = "{\"at\":\"%s\",\"same\":\"%1$s\",\"day\":\"2021-03-04\"}".formatted(time);

    ListingReader timed = build(List.of(value), Listing.named("timed").sort("at"));

    OffsetDateTime at = OffsetDateTime.parse(time);
    assertThat(timed.page(1).values(Timed.class))
        .containsExactly(new Timed(at, at.toInstant(), at.toLocalDate()));
  }

  private static String keyOf(String listing, String rest) {
    String generation = redis.sync().get("prepage:{" + listing + "}:current");
    return "prepage:" + listing + ":" + generation + ":" + rest;
  }

  private static void remove(String pattern) {
    redis.sync().del(redis.sync().keys(pattern).toArray(String[]::new));
  }
}
