package dev.prepage.serve;

import static dev.prepage.reader.Published.json;
import static dev.prepage.reader.Published.newest;
import static dev.prepage.reader.Published.posts;
import static dev.prepage.serve.Served.header;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.prepage.model.PrepageException;
import dev.prepage.model.listing.Listing;
import dev.prepage.store.pages.PageStore;
import dev.prepage.store.pages.PageStoreAddress;
import java.net.URI;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/** Holds {@code openapi.json} against the real answers, in which no field may be undescribed. */
class OpenApiTest {
  private static final List<String> REQUESTS =
      List.of(
          "/listings",
          "/listings/news",
          "/listings/none",
          "/listings/news/pages/2",
          "/listings/news/pages/2?reverse=true",
          "/listings/news/pages/9",
          "/listings/news/pages/0",
          "/listings/keyless/pages/1",
          "/listings/pinned/pages/1",
          "/listings/instant/entries?at=2021-01",
          "/listings/instant/locate?key=7",
          "/listings/losing/pages/1",
          "/listings/by-author/pages?group=bob&at=2021-01-20",
          "/listings/news/entries",
          "/listings/by-author/entries?group=bob&offset=9&count=3",
          "/listings/news/entries?cursor=x",
          "/listings/by-author/groups",
          "/listings/by-author/groups/1?startsWith=b",
          "/listings/news/locate?key=7",
          "/listings/news/locate?key=7&key=x",
          "/listings/by-author/locate?key=7&key=bob",
          "/listings/by-author/locate?key=7&key=bob&key=7&key=x",
          "/health",
          "/metrics");

  @AutoClose private static final Served SERVED = new Served();
  private static JsonNode document;

  @BeforeAll
  static void build(@TempDir Path folder) throws Exception {
    SERVED.build(
        folder,
        posts(30),
        newest("news").index(true),
        newest("losing"),
        newest("instant").live(true).rewind(Duration.ofMinutes(1)),
        Listing.named("pinned").key("id").sort("pinned?,title:natural"),
        Listing.named("by-author")
            .key("id", "author")
            .sort("updated_at")
            .groupBy("author")
            .index(true),
        Listing.named("keyless").sort("id"));
    var redis = SERVED.redis().sync();
    redis.del(redis.keys("prepage:losing:*:1").get(0));
    try (var store = PageStore.open(PageStoreAddress.of(SERVED.redis().uri(), "prepage"));
        var failing = store.begin("failing", folder.toString())) {
      failing.fail(PrepageException.failed("too few"));
    }
    document = json(SERVED.get("/openapi.json").body());
    document.findParents("properties").forEach(OpenApiTest::forbidOtherFields);
  }

  @Test
  void theManualHasTheServedDocument() throws Exception {
    assertThat(Files.readString(Path.of("../docs/openapi.json")))
        .isEqualTo(SERVED.get("/openapi.json").body());
  }

  @ParameterizedTest
  @FieldSource("REQUESTS")
  void describesTheAnswer(String request) throws Exception {
    HttpResponse<String> answer = SERVED.get(request);
    JsonNode described = resolve(operation(request).at("/responses/" + answer.statusCode()));
    String type = header(answer, "Content-Type").split(";", -1)[0];

    assertThat(described.path("content").has(type)).as("%s %s", answer, type).isTrue();
    for (String name : List.of("ETag", "Link")) {
      assertThat(described.path("headers").has(name))
          .as(name)
          .isEqualTo(!header(answer, name).isEmpty());
    }
    if (type.equals("application/json")) {
      ObjectNode schema = described.get("content").get(type).get("schema").deepCopy();
      schema.set("components", document.get("components"));
      var registry = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12);
      assertThat(registry.getSchema(schema).validate(json(answer.body()))).isEmpty();
    }
  }

  @Test
  void everyPathIsTriedAndTakesExactlyItsParameters() throws Exception {
    for (Map.Entry<String, JsonNode> path : document.get("paths").properties()) {
      String request = path.getKey().replace("{name}", "news").replace("{page}", "1");
      JsonNode operation = path.getValue().get("get");
      List<String> names =
          operation
              .path("parameters")
              .valueStream()
              .map(OpenApiTest::resolve)
              .filter(parameter -> parameter.get("in").asText().equals("query"))
              .map(parameter -> parameter.get("name").asText())
              .toList();

      assertThat(REQUESTS).map(OpenApiTest::operation).contains(operation);
      assertThat(json(SERVED.get(request + "?unknown=1").body()).get("message").asText())
          .endsWith("takes " + (names.isEmpty() ? "none" : String.join(", ", names)));
    }
  }

  private static JsonNode operation(String request) {
    String path = URI.create(request).getPath();
    return document
        .get("paths")
        .propertyStream()
        .filter(each -> path.matches(each.getKey().replaceAll("\\{\\w+}", "[^/]+")))
        .map(each -> each.getValue().get("get"))
        .findAny()
        .orElseThrow();
  }

  private static JsonNode resolve(JsonNode node) {
    return node.has("$ref") ? document.at(node.get("$ref").asText().substring(1)) : node;
  }

  private static void forbidOtherFields(JsonNode schema) {
    ((ObjectNode) schema).put("additionalProperties", false);
    schema.get("properties").findParents("properties").forEach(OpenApiTest::forbidOtherFields);
  }
}
