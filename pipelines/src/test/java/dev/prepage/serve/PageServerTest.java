package dev.prepage.serve;

import static dev.prepage.reader.Published.JSON;
import static dev.prepage.reader.Published.json;
import static dev.prepage.reader.Published.newest;
import static dev.prepage.reader.Published.posts;
import static dev.prepage.serve.Served.header;
import static java.net.http.HttpRequest.BodyPublishers.noBody;
import static java.net.http.HttpResponse.BodyHandlers.ofByteArray;
import static java.net.http.HttpResponse.BodyHandlers.ofString;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.prepage.model.PrepageException;
import dev.prepage.model.listing.Listing;
import dev.prepage.model.order.SortKind;
import dev.prepage.store.pages.PageStore;
import dev.prepage.store.pages.PageStoreAddress;
import dev.prepage.store.redis.Eventually;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.Socket;
import java.net.URLEncoder;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PageServerTest {
  private static final String FIRST = "/listings/news/pages/1";

  @TempDir static Path folder;
  private static Served served;

  @BeforeAll
  static void serve() throws IOException {
    served = new Served();
    build(
        posts(100),
        newest("news").index(true),
        newest("by-author").groupBy("author"),
        newest("losing"),
        newest("changing"));
    served.redis().sync().del(keyOf("losing", 2));
  }

  @AfterAll
  static void stop() {
    served.close();
  }

  @Test
  void servesAPageAsStoredWithLinks() throws Exception {
    var page = served.get("/listings/news/pages/2");

    assertThat(page.body()).isEqualTo(served.redis().sync().get(keyOf("news", 2)));
    assertThat(header(page, "Content-Type")).isEqualTo("application/json");
    assertThat(link(page, "prev")).contains(FIRST);
    assertThat(link(page, "next")).contains("/listings/news/pages/3");
    assertThat(link(page, "last")).contains("/listings/news/pages/5");
    assertThat(link(served.get(FIRST), "prev")).isEmpty();
    assertThat(link(served.get("/listings/news/pages/5"), "next")).isEmpty();
    assertThat(body("/listings/news/pages?at=2021-01-30").get("page").asInt()).isEqualTo(4);
  }

  @Test
  void answersNotModifiedUntilABuildChangesTheListing() throws Exception {
    String path = "/listings/changing/pages/1";
    String tag = header(served.get(path), "ETag");
    var again = served.request(path).header("If-None-Match", "\"other\", W/" + tag);

    var unchanged = served.send(again, ofString());
    assertThat(unchanged.statusCode()).isEqualTo(304);
    assertThat(header(unchanged, "ETag")).isEqualTo(tag);

    build(posts(101), newest("changing"));
    Eventually.holds("it is new", () -> served.send(again, ofString()).body().contains("Post 101"));
    assertThat(body("/listings/changing").get("generations")).hasSize(2);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "br, gzip | gzip",
        "GZip;q=0.5 | gzip",
        "gzip;q=0 | ''",
        "gzip;q=0.5, identity | ''",
        "br | ''",
        "gzip;q=x\"y | ''"
      })
  void getHeadAndNotModifiedAgreeInEachCoding(String accepted, String coding) throws Exception {
    var request = served.request(FIRST).header("Accept-Encoding", accepted);
    var get = served.send(request, ofByteArray());
    var head = served.send(request.copy().method("HEAD", noBody()), ofString());
    var held = served.send(request.header("If-None-Match", header(get, "ETag")), ofString());

    assertThat(header(get, "Content-Encoding")).isEqualTo(coding);
    assertThat(header(get, "Vary")).isEqualTo("Accept-Encoding");
    var body = new ByteArrayInputStream(get.body());
    assertThat(coding.isEmpty() ? body : new GZIPInputStream(body))
        .hasContent(served.get(FIRST).body());
    assertThat(header(get, "ETag").equals(header(served.get(FIRST), "ETag")))
        .isEqualTo(coding.isEmpty());
    assertThat(head.body()).isEmpty();
    for (String name : List.of("Content-Length", "Content-Encoding", "Content-Type", "Link")) {
      assertThat(header(head, name)).isEqualTo(header(get, name));
    }
    for (String name : List.of("ETag", "Vary", "Cache-Control")) {
      assertThat(List.of(header(head, name), header(held, name))).containsOnly(header(get, name));
    }
    assertThat(held.statusCode()).isEqualTo(304);
    assertThat(held.headers().map()).doesNotContainKeys("content-length", "transfer-encoding");
  }

  @Test
  void aJumpThatLandsElsewhereHasAnotherTag() throws Exception {
    String tag = header(served.get("/listings/news/pages?at=2021-01-30"), "ETag");

    var now = served.request("/listings/news/pages?at=now").header("If-None-Match", tag);

    assertThat(served.send(now, ofString()).statusCode()).isEqualTo(200);
  }

  @Test
  void linksAreRelativeFromEveryPath() throws Exception {
    assertThat(link(served.get("/listings/by-author/pages?group=bob&at=2022-01-01"), "next"))
        .contains("/listings/by-author/pages/2?group=bob");
    for (String groups : List.of("/listings/by-author/groups", "/listings/by-author/groups/1")) {
      assertThat(link(served.get(groups), "last")).contains("/listings/by-author/groups/1");
    }
  }

  @ParameterizedTest
  @CsvSource({
    FIRST + "?order=desc, order",
    "/listings/news/entries?Count=1, Count",
    "/listings?a, a"
  })
  void namesAnUnknownParameter(String path, String name) throws Exception {
    assertError(served.get(path), 400, "bad_request");
    assertThat(body(path).get("message").asText()).contains('"' + name + '"');
  }

  @Test
  void nextLinksLeadThroughAGroupsEntries() throws Exception {
    var keys = new ArrayList<String>();
    var path = Optional.of("/listings/by-author/entries?group=alice&count=7&cursor=");
    while (path.isPresent()) {
      var slice = served.get(path.get());
      assertThat(json(slice.body()).get("entries")).hasSizeBetween(1, 7);
      keys.addAll(json(slice.body()).findValuesAsText("key"));
      path = link(slice, "next");
    }
    assertThat(keys).isEqualTo(IntStream.range(0, 33).mapToObj(i -> "" + (99 - 3 * i)).toList());
  }

  @Test
  void readsEverythingFromTheOtherEnd() throws Exception {
    var oldest = served.get("/listings/by-author/pages/1?group=alice&reverse=true");
    var slice = served.get("/listings/news/entries?count=2&reverse=true");

    assertThat(keys(oldest)).hasSize(20).startsWith("3", "6");
    assertThat(keys(served.get(link(oldest, "next").orElseThrow()))).hasSize(13).endsWith("99");
    assertThat(keys(served.get(link(slice, "next").orElseThrow()))).containsExactly("3", "4");
    assertThat(body("/listings/news/pages?at=2021-01-30&reverse").get("page").asInt()).isEqualTo(2);
    assertThat(body("/listings/news/locate?key=42&reverse=true").get("position").asInt())
        .isEqualTo(42);
    assertThat(body("/listings/by-author/groups?reverse=true").at("/groups/0/group/0").asText())
        .isEqualTo("carol");
    assertThat(served.get(FIRST + "?reverse=false").body()).isEqualTo(served.get(FIRST).body());
  }

  @Test
  void aSliceCanStartAtAValue() throws Exception {
    String entries = "/listings/news/entries?count=2&at=";
    var february = served.get(entries + "2021-02");

    assertThat(keys(february)).containsExactly("58", "57");
    assertThat(keys(served.get(link(february, "next").orElseThrow()))).containsExactly("56", "55");
    assertThat(keys(served.get(entries + "2021-02&reverse=true"))).containsExactly("31", "32");
    assertThat(header(served.get(entries + "now"), "ETag")).isNotEqualTo(header(february, "ETag"));
    for (String beyond : List.of("2020", "2022&reverse=true")) {
      var empty = served.get(entries + beyond);
      assertThat(keys(empty)).isEmpty();
      assertThat(keys(served.get(link(empty, "prev").orElseThrow()))).hasSize(2);
    }
  }

  @Test
  void findsGroupsByTheirFirstValuesAndABeginning() throws Exception {
    build(posts(500), newest("titles").groupBy("author", "title"));
    var bobs = served.get("/listings/titles/groups?group=bob&startsWith=Post");

    assertThat(json(bobs.body()).get("totalGroups").asInt()).isEqualTo(167);
    assertThat(body(link(bobs, "next").orElseThrow()).get("groups")).hasSize(67);
    assertThat(body("/listings/titles/groups?group=bob&startsWith=Post+49").findValues("group"))
        .hasToString(
            "[[\"bob\",\"Post 49\"], [\"bob\",\"Post 490\"], [\"bob\",\"Post 493\"], [\"bob\",\"Post 496\"], [\"bob\",\"Post 499\"]]");
    assertThat(body("/listings/titles/groups?startsWith=z").get("groups")).isEmpty();
  }

  @Test
  void theLongestAndOddestTextsSurviveLinksAndCursors() throws Exception {
    String filler = "é".repeat(2_000);
    String group = "a&b=c+d\r\nX: <y>/%2F{" + filler;
    var lines = new ArrayList<String>();
    for (int id = 0; id < 3; id++) {
      lines.add(JSON.createObjectNode().put("id", id + filler).put("g", group).toString());
    }
    build(
        lines,
        Listing.named("odd").key("id").sort("id").sortAs(SortKind.TEXT).groupBy("g").pageSize(1));
    String query = "?group=" + URLEncoder.encode(group, UTF_8);

    for (String first : List.of("/listings/odd/pages/1", "/listings/odd/entries")) {
      var second = served.get(link(served.get(first + query), "next").orElseThrow());
      assertThat(json(second.body()).at("/group/0").asText()).isEqualTo(group);
      assertThat(json(second.body()).at("/entries/0/key").asText()).isEqualTo(1 + filler);
    }
  }

  @Test
  void servesListingsGroupsAndKeys() throws Exception {
    assertThat(body("/listings").findValuesAsText("listing")).contains("news", "by-author");
    assertThat(body("/listings/by-author/groups").get("totalGroups").asInt()).isEqualTo(3);
    assertThat(body("/listings/news/locate?key=42").get("position").asInt()).isEqualTo(59);
    assertThat(body("/listings/news/locate?key=42&key=x").get("missing")).hasToString("[\"x\"]");
    assertThat(body("/health").get("status").asText()).isEqualTo("ok");
  }

  @ParameterizedTest
  @CsvSource({
    "/listings/other/pages/1, 404, never_published",
    "/listings/news/pages/6, 404, past_the_end",
    "/listings/by-author/pages/1?group=zoe, 404, no_such_group",
    "/listings/news/locate?key=404, 404, no_such_key",
    "/listings/other, 404, not_found",
    "/listings/news/pages/1/more, 404, not_found",
    "/browse.html, 404, not_found",
    "/listings/losing/pages/2, 503, page_lost",
    "/listings/news/entries?cursor=abc, 400, bad_cursor",
    "/listings/news/pages/0, 400, bad_request",
    "/listings/news/pages/one, 400, bad_request",
    "/listings/n%7Bews/pages/1, 400, bad_request",
    "/listings/a%2Fb/pages/1, 400, bad_request",
    "/listings/by-author/pages/1, 400, bad_request",
    "/listings/by-author/pages/1?group=%FF, 400, bad_request",
    "/listings/news/entries?count=1001, 400, bad_request",
    "/listings/news/entries?count=1&count=2, 400, bad_request",
    "/listings/news/entries?offset=1&cursor=abc, 400, bad_request",
    "/listings/news/entries?offset=1&at=2021, 400, bad_request",
    "/listings/news/pages/1?reverse=yes, 400, bad_request",
    "/listings/news/locate, 400, bad_request"
  })
  void errorsAreJson(String path, int status, String error) throws Exception {
    assertError(served.get(path), status, error);
  }

  @Test
  void keepsAFailuresMessageAndTheBuilderToItself() throws Exception {
    try (var store = PageStore.open(PageStoreAddress.of(served.redis().uri(), "prepage"));
        var build = store.begin("failing", folder.resolve("temp").toString())) {
      build.fail(PrepageException.failed("salary is 100"));
      String builder = store.status("failing").builder().orElseThrow();

      assertThat(body("/listings/failing").get("building").asBoolean()).isTrue();
      assertThat(body("/listings/failing").at("/lastFailure/at").isTextual()).isTrue();
      assertThat(served.get("/listings/failing").body()).doesNotContain("salary", builder);
      assertThat(served.get("/listings").body()).doesNotContain("salary", builder);
    }
  }

  @Test
  void refusesWritesAndOversizedRequests() throws Exception {
    var delete = served.send(served.request(FIRST).DELETE(), ofString());

    assertError(delete, 405, "method_not_allowed");
    assertThat(header(delete, "Allow")).isEqualTo("GET, HEAD");
    assertError(served.get(FIRST + "?group=" + "x".repeat(33_000)), 414, "uri_too_long");
    assertError(served.get("/listings/news/locate?" + "key=1&".repeat(101)), 400, "bad_request");
  }

  @ParameterizedTest
  @CsvSource({"localhost:1, 200", "[::1], 200", "Pages.Example, 200", "other.example, 403"})
  void answersOnLoopbackOnlyUnderKnownNames(String host, int status) throws IOException {
    try (var socket = new Socket(served.uri().getHost(), served.uri().getPort())) {
      String request = "GET /health HTTP/1.1\r\nHost: " + host + "\r\nConnection: close\r\n\r\n";
      socket.getOutputStream().write(request.getBytes(UTF_8));

      assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
          .startsWith("HTTP/1.1 " + status);
    }
  }

  @Test
  void metricsHaveEachListingsAgeAndTheRequests() throws Exception {
    served.get(FIRST);

    String metrics = served.get("/metrics").body();

    assertThat(metrics)
        .containsPattern("\nprepage_listing_age_seconds\\{listing=\"news\"} \\d+\n")
        .containsPattern("\nprepage_http_requests_total\\{code=\"200\"} [1-9]")
        .contains("\nprepage_listing_entries{listing=\"news\"} 100\n", "\nprepage_redis_up 1\n");
    assertThat(metrics.lines()).allMatch(line -> line.matches("# .*|\\w+(\\{.*})? [0-9.E-]+"));
  }

  @Test
  void saysSoWhileRedisIsDownAndRecovers() throws Exception {
    try (var outage = new Served(Duration.ofMillis(300))) {
      outage.redis().kill();
      assertError(outage.get("/health"), 503, "service_unavailable");
      assertError(outage.get(FIRST), 503, "service_unavailable");
      assertThat(outage.log()).first().asString().contains("503 for /health");
      Eventually.holds("it shows", () -> outage.get("/metrics").body().contains("redis_up 0"));

      outage.redis().restart();
      Eventually.holds("it is healthy", () -> outage.get("/health").statusCode() == 200);
      Eventually.holds("it reads", () -> outage.get(FIRST).body().contains("never_published"));
    }
  }

  private static void build(List<String> lines, Listing.Builder... listings) throws IOException {
    served.build(folder, lines, listings);
  }

  private static String keyOf(String listing, int page) {
    String generation = served.redis().sync().get("prepage:{" + listing + "}:current");
    return "prepage:" + listing + ":" + generation + ":" + page;
  }

  private static List<String> keys(HttpResponse<String> response) {
    assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
    return json(response.body()).findValuesAsText("key");
  }

  private static JsonNode body(String path) throws Exception {
    return json(served.get(path).body());
  }

  /** Resolved against the request, as RFC 8288 says. */
  private static Optional<String> link(HttpResponse<?> response, String relation) {
    return Pattern.compile("<([^>/][^>]*)>; rel=\"" + relation + "\"")
        .matcher(header(response, "Link"))
        .results()
        .map(found -> response.uri().resolve(found.group(1)).toString())
        .map(target -> target.replace(served.uri().toString(), "/"))
        .findAny();
  }

  private static void assertError(HttpResponse<String> response, int status, String error) {
    assertThat(response.statusCode()).as(response.body()).isEqualTo(status);
    assertThat(header(response, "Content-Type")).isEqualTo("application/json");
    assertThat(json(response.body()).get("error").asText()).isEqualTo(error);
    assertThat(json(response.body()).get("message").asText()).isNotEmpty();
  }
}
