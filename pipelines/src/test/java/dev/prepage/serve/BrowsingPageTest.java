package dev.prepage.serve;

import static dev.prepage.reader.Published.newest;
import static dev.prepage.reader.Published.posts;
import static dev.prepage.serve.Served.header;
import static org.assertj.core.api.Assertions.assertThat;

import dev.prepage.model.PrepageException;
import dev.prepage.model.listing.Listing;
import dev.prepage.reader.PageReader;
import dev.prepage.store.pages.PageStore;
import dev.prepage.store.pages.PageStoreAddress;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The page at {@code /}, in a real browser. */
class BrowsingPageTest {
  private static final String MARKUP = "<img src=x onerror=alert(1)>";
  private static final String PAGE = "#top-page-1";
  private static final String FIRST_ROW = "#contents tbody tr";

  /** So that a test need not wait two seconds for the page to look at the server again. */
  private static final String HURRY =
      "const later = setTimeout; window.setTimeout = (work, millis) => later(work, millis / 8);";

  private static final List<String> ODD_ENTRIES =
      List.of(
          """
          {"id":"a","n":9,"2026":3,"10":1,"text":"42","number":42,"spaces":"a  b",\
          "constructor":{"x":[]},"big":9007199254740993,"price":600.00,"trick":"\\u202eab"}""",
          "{\"id\":\"b\",\"n\":8,\"list\":[\"عربي\",1,2,3]}",
          "{\"id\":\"key @\",\"n\":7,\"name @\":[\"value @\"]}".replace("@", MARKUP),
          "{\"id\":\"d\",\"n\":6,\"long\":\"" + "x".repeat(5_000) + "end\",\"after\":1}");

  @TempDir static Path folder;
  @TempDir static Path profile;
  @AutoClose private static Served served;
  @AutoClose private static PageStore store;
  @AutoClose private static Chromium browser;
  private static Visitor visitor;

  @BeforeAll
  static void start() throws IOException {
    browser = new Chromium(profile);
    visitor = new Visitor(browser);
    visitor.beforeEachPage(HURRY);
    served = new Served();
    store = PageStore.open(PageStoreAddress.of(served.redis().uri(), "prepage"));
    var listings = new ArrayList<Listing.Builder>();
    listings.add(newest("news").index(true));
    listings.add(newest("by-author").groupBy("author").index(true));
    listings.add(newest("titles").groupBy("author", "title"));
    listings.add(newest("one-page").pageSize(1_000).index(true));
    IntStream.range(0, 12).forEach(n -> listings.add(newest("small-" + n).limit(50)));
    served.build(folder, posts(600), listings.toArray(Listing.Builder[]::new));
    served.build(folder, ODD_ENTRIES, Listing.named("odd").key("id").sort("n"));
  }

  @BeforeEach
  void useADesktop() {
    visitor.resize(1200, 700);
  }

  @AfterEach
  void noScriptFailed() {
    assertThat(browser.scriptErrors()).isEmpty();
  }

  @Test
  void loadsNothingFromElsewhere() throws Exception {
    open("");
    visitor.sees(FIRST_ROW, "alice");

    assertThat(header(served.get("/"), "Content-Security-Policy"))
        .startsWith("default-src 'none';");
    assertThat(visitor.evaluate("performance.getEntriesByType('resource').map(file => file.name)"))
        .isNotEmpty()
        .allMatch(address -> address.asText().startsWith(served.uri().toString()));
  }

  @Test
  void followsARebuildARollbackAFailureAndADrop() throws Exception {
    served.build(folder, posts(60), newest("changing"));
    open("listing=changing&page=2");
    visitor.sees(FIRST_ROW, "Post 40");
    visitor.type("#at-1", "half typed");
    visitor.evaluate("scrollTo(0, 200)");

    served.build(folder, posts(61), newest("changing"));
    visitor.sees(FIRST_ROW, "Post 41");
    visitor.sees("#at-1", "half typed");
    visitor.awaits("scrollY >= 200 && document.activeElement.id === 'at-1'");

    String firstBuilt = store.rollback("changing").to().builtAt().toString();
    visitor.sees(FIRST_ROW, "Post 40");
    visitor.sees("#summary .notice", "prepage resume changing");
    visitor.awaits("document.querySelector('.figures time').dateTime === '" + firstBuilt + "'");

    store.resume("changing");
    try (var build = store.begin("changing", folder.resolve("temp").toString())) {
      build.fail(PrepageException.refused("too few"));
    }
    visitor.sees("#summary", "The last build failed");

    store.drop("changing");
    visitor.sees("#summary", "There is no such listing");
    assertThat(visitor.text("#contents") + visitor.text("#menu"))
        .doesNotContain("Post", "changing");
  }

  @Test
  void showsTheLayoutTheMemoryAndLiveChanges() throws Exception {
    served.build(folder, posts(30), newest("instant").live(true).rewind(Duration.ofMinutes(1)));
    open("listing=instant&key=7");
    visitor.sees(".marked", "24");
    assertThat(visitor.text(".figures"))
        .containsPattern("Layout\ncompact\nMemory\n[\\d.]+ (bytes|kB)");

    try (var reader = PageReader.open(served.redis().uri())) {
      reader.writer("instant").put(posts(31).get(30));
    }

    visitor.sees(".marked", "25");
    visitor.sees(".figures", "Entries\n31");
    visitor.sees(".figures", "1 since the build");
  }

  @Test
  void theAgeMovesOn() {
    open("listing=news");
    visitor.sees(".figures", " ago");

    // An answer would set the page's clock right again.
    visitor.evaluate("fetch = () => new Promise(() => window.isWaiting = true)");
    visitor.awaits("window.isWaiting");
    visitor.evaluate("{ const real = Date.now; Date.now = () => real() + 7.5e6; }");

    visitor.sees(".figures time", "2 h ago");
    visitor.sees("#connection", "Loading");
  }

  @Test
  void recoversWhenRedisComesBack() throws Exception {
    try (var outage = new Served(Duration.ofMillis(500))) {
      outage.redis().kill();
      visitor.open(outage.uri().toString());
      visitor.sees("#connection", "Trying again");

      outage.redis().restart();

      visitor.sees("h1", "No listings yet");
      visitor.awaits("!document.querySelector('#connection .bad')");
    }
  }

  @Test
  void goesToAnyPageFromAboveOrBelowAndFromTheOtherEnd() {
    open("listing=news");
    visitor.submit(PAGE, "15");
    visitor.sees(FIRST_ROW, "Post 320");

    visitor.click("#bottom-next");
    visitor.sees(FIRST_ROW, "Post 300");
    visitor.seesOnScreen(FIRST_ROW);

    visitor.click("#reverse");
    visitor.sees(FIRST_ROW, "\"Post 1\"");
  }

  @ParameterizedTest
  @CsvSource({
    "listing=news, #at-1, 2021-01-02, Post 1",
    "listing=news, #at-1, 2021-02, Post 58",
    "listing=news&reverse=true, #at-1, 2021-02, Post 31",
    "listing=news, #at-1, 1999, Post 1",
    "listing=news, #key-1, 42, Post 42",
    "listing=by-author, #key-1, 42, Post 42",
    "listing=one-page, #key-1, 42, Post 42"
  })
  void marksWhatWasFoundAndBringsItIntoView(String place, String input, String text, String title) {
    open(place);
    visitor.submit(input, text);

    visitor.sees(".marked", '"' + title + '"');
    visitor.seesOnScreen(".marked");
  }

  @ParameterizedTest
  @CsvSource({
    "listing=news&page=3, at, soon, needs a time",
    "listing=news&page=3, key, 601, no entry with the key",
    "listing=news&page=3, top-page, 31, the pages are 1 to 30",
    "listing=news&page=3, top-page, x, the pages are 1 to 30",
    "listing=by-author, group, zoe, No group begins with"
  })
  void aMessageStandsBesideAWrongInput(String place, String input, String text, String message) {
    open(place);
    visitor.sees(FIRST_ROW, "");
    String before = visitor.text(FIRST_ROW);

    visitor.submit("#" + input + "-1", text);

    visitor.sees("#" + input + "-complaint", message);
    visitor.sees("#" + input + "-1", text);
    visitor.seesOnScreen(".pager");
    assertThat(visitor.text(FIRST_ROW)).isEqualTo(before);
  }

  @Test
  void findsGroupsByTheirBeginningAndShowsAGroupsOwnTotals() {
    open("listing=titles");
    visitor.submit("#group-1", "bo");
    visitor.sees(".figures", "200 by author, title");
    visitor.type("#group-1", "bob");
    visitor.submit("#group-2", "Post 49");
    visitor.sees(".figures", "5 by author, title");

    visitor.click(".groups a");
    visitor.sees("h1", "titles › bob › Post 49");
    visitor.sees(".figures", "Entries\n1\n");

    open("listing=titles&group=bob&group=Post+5");
    visitor.sees("#group-complaint", "no group");
    visitor.sees(FIRST_ROW, "bob / Post 502");
  }

  @Test
  void showsValuesAsTheyAreStored() {
    open("listing=odd");
    visitor.sees(FIRST_ROW, "price");

    assertThat(visitor.text(FIRST_ROW + " .fields").lines())
        .containsExactly(
            "id \"a\"",
            "n 9",
            "2026 3",
            "10 1",
            "text \"42\"",
            "number 42",
            "spaces \"a  b\"",
            "constructor {\"x\": []}",
            "big 9007199254740993",
            "price 600.00",
            "trick \"\\u202eab\"");
    assertThat(visitor.text(".entries"))
        .contains("key " + MARKUP, "name " + MARKUP, "value " + MARKUP);
    var lefts =
        visitor.evaluate(
            "[...document.querySelectorAll('.entries tr:nth-child(2) .field:last-child .json *')]"
                + ".map(piece => piece.getBoundingClientRect().left)");
    assertThat(lefts.valueStream().map(left -> left.asDouble()).toList()).hasSize(5).isSorted();
  }

  @Test
  void isUsableOnAPhone() {
    visitor.resize(390, 700);
    open("listing=news");
    visitor.seesOnScreen(FIRST_ROW);
    assertThat(visitor.box(FIRST_ROW + " td:nth-child(3)").get("height").asInt()).isLessThan(25);
    assertThat(visitor.box(".generations td:nth-child(2)").get("height").asInt()).isLessThan(60);
    visitor.awaits("document.documentElement.scrollWidth <= 390");

    visitor.evaluate(
        "{ const list = document.querySelector('select'); list.value = 'odd'; list.dispatchEvent(new Event('change')); }");
    visitor.sees(".entries", "after 1");
    assertThat(visitor.box(".entries tbody tr:last-child").get("height").asInt()).isLessThan(200);
    visitor.click(".more");
    visitor.sees(".entries", "xend");
    visitor.awaits("document.documentElement.scrollWidth <= 390");
  }

  @Test
  void keepsTheFocusAndGoesBackToWhereItWas() {
    open("listing=news&page=27");
    visitor.click("#top-next");
    visitor.pressEnter();
    visitor.pressEnter();
    visitor.sees(PAGE, "30");
    visitor.awaits("document.activeElement.id === 'top-next'");

    open("listing=titles");
    String group = ".groups tr:nth-child(60) a";
    visitor.click(group);
    visitor.sees("h1", "alice");
    visitor.evaluate("history.back()");
    visitor.seesOnScreen(group);
    visitor.awaits("document.activeElement.matches('" + group + "')");
  }

  @Test
  void aLostPageOrANewerFormatSpoilsNothingElse() {
    var redis = served.redis().sync();
    redis.set(redis.keys("prepage:small-0:*:meta").get(0), "{\"format\":99}");
    redis.del(redis.keys("prepage:small-1:*:1").get(0));

    open("listing=small-0");
    visitor.sees("#summary", "upgrade Prepage");
    visitor.type("#menu input", "small-1");
    visitor.click("#menu a");
    visitor.sees("#contents", "Redis has lost");
    visitor.click("#top-next");
    visitor.sees(FIRST_ROW, "Post 580");
  }

  private static void open(String place) {
    visitor.open(served.uri() + "#" + place);
  }
}
