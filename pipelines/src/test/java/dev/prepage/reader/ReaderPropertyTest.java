package dev.prepage.reader;

import static dev.prepage.reader.Published.JSON;
import static dev.prepage.reader.Published.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.prepage.model.listing.Listing;
import dev.prepage.model.order.Order;
import dev.prepage.model.order.SortKind;
import dev.prepage.store.redis.RedisCluster;
import dev.prepage.store.redis.RedisServer;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every kind of read agrees with the stored pages, over random buckets that change and rebuild. */
class ReaderPropertyTest {
  /** Few, so that there are many ties; UTF-8 and UTF-16 order the last two differently. */
  private static final List<String> TEXTS =
      List.of("a", "a:b", "a%3Ab", "{x}", "\"q\\", "line\n", "], ", "é", "\uFFFD", "😀");

  private static final Comparator<String> BY_UTF8 =
      Comparator.comparing(text -> text.getBytes(StandardCharsets.UTF_8), Arrays::compareUnsigned);

  /** A cursor, and the entries of its generation that lay on each side of it. */
  private record Held(
      String listing,
      List<String> group,
      boolean forward,
      String cursor,
      List<JsonNode> seen,
      List<JsonNode> unseen) {}

  @TempDir Path folder;
  private final List<Held> held = new ArrayList<>();
  private Random random;
  private PageReader reader;
  private SortKind kind;
  private Order order;

  @Test
  void onOneServer() throws IOException {
    try (RedisServer redis = RedisServer.start()) {
      for (int seed = 0; seed < 3; seed++) {
        check(redis.uri(), seed);
      }
    }
  }

  @Test
  void onACluster() throws IOException {
    try (RedisCluster cluster = RedisCluster.start(3, 0)) {
      check(cluster.uri(), 3);
    }
  }

  private void check(String uri, int seed) throws IOException {
    random = new Random(seed);
    kind = List.of(SortKind.TIME, SortKind.NUMBER, SortKind.TEXT).get(seed % 3);
    order = seed % 2 == 0 ? Order.DESC : Order.ASC;
    held.clear();
    var bucket = new HashMap<Integer, String>();
    var options = PageReader.builder().noticeWithin(Duration.ZERO).localCache(seed % 2 * 50_000L);
    try (PageReader opened = options.open(uri)) {
      reader = opened;
      for (int round = 0; round < 3; round++) {
        change(bucket);
        Published.build(
            uri,
            folder,
            List.copyOf(bucket.values()),
            listing("keyed").key("id").index(true),
            listing("keyless").fields("at", "kind"),
            listing("tagged").key("kind", "id").groupBy("tags", "kind").index(true));
        for (Held cursor : held) {
          checkAfterRebuild(cursor);
        }
        checkSequence("keyed", List.of());
        checkSequence("keyless", List.of());
        checkLocate("keyed", Map.of(List.of(), stored("keyed", List.of())));
        checkGroups(bucket);
      }
    }
  }

  private Listing.Builder listing(String name) {
    return Listing.named(name).sort("at").sortAs(kind).order(order).pageSize(random.nextInt(1, 9));
  }

  /** Adds, moves and removes entries. */
  private void change(Map<Integer, String> bucket) {
    for (int changes = bucket.isEmpty() ? 150 : 40; changes > 0; changes--) {
      int id = random.nextInt(120);
      ObjectNode entry = JSON.createObjectNode().put("id", pick(TEXTS) + id);
      entry.put("kind", pick(List.of("x", "y"))).putArray("tags").add(pick(TEXTS)).add(pick(TEXTS));
      entry.put("at", random.nextInt(10) == 0 ? null : sortValue());
      bucket.compute(id, (key, old) -> random.nextInt(4) == 0 ? null : entry.toString());
    }
  }

  private String sortValue() {
    return switch (kind) {
      case TIME -> Instant.ofEpochSecond(random.nextInt(-2, 3), random.nextInt(3)).toString();
      case NUMBER -> String.valueOf(random.nextInt(-7, 8));
      default -> pick(TEXTS);
    };
  }

  private int compare(String one, String other) {
    int ascending =
        switch (kind) {
          case TIME -> Instant.parse(one).compareTo(Instant.parse(other));
          case NUMBER -> Integer.valueOf(one).compareTo(Integer.valueOf(other));
          default -> BY_UTF8.compare(one, other);
        };
    return order == Order.ASC ? ascending : -ascending;
  }

  private void checkSequence(String name, List<String> group) {
    ListingReader listing = reader.listing(name).group(group);
    List<JsonNode> all = stored(name, group);
    assertThat(items(listing.stream().toList())).isEqualTo(all);
    for (int i = 0; i < (group.isEmpty() ? 12 : 1); i++) {
      int from = random.nextInt(all.size());
      int count = random.nextInt(1, 15);
      int to = Math.min(all.size(), from + count);
      Slice slice = listing.slice(from, count);
      assertThat(items(slice.entries())).isEqualTo(all.subList(from, to));
      assertThat(slice.totalEntries()).isEqualTo(all.size());
      assertThat(follow(name, slice.next(), true)).isEqualTo(all.subList(to, all.size()));
      assertThat(follow(name, slice.previous(), false)).isEqualTo(all.subList(0, from));
      List<JsonNode> upToEnd = all.subList(0, to);
      List<JsonNode> fromStart = all.subList(from, all.size());
      slice
          .next()
          .map(next -> new Held(name, group, true, next, upToEnd, all.subList(to, all.size())))
          .ifPresent(held::add);
      slice
          .previous()
          .map(back -> new Held(name, group, false, back, fromStart, all.subList(0, from)))
          .ifPresent(held::add);
      checkPageAt(listing, all, sortValue());
    }
  }

  private void checkPageAt(ListingReader listing, List<JsonNode> all, String value) {
    long before =
        all.stream()
            .map(item -> item.get("sort"))
            .filter(sort -> !sort.isNull() && compare(sort.asText(), value) < 0)
            .count();
    assertThat(listing.pageAt(value).number())
        .as("the page at %s", value)
        .isEqualTo(Math.min(before, all.size() - 1) / listing.meta().pageSize() + 1);
  }

  private void checkAfterRebuild(Held cursor) {
    if (!cursor.group().isEmpty() && !groupsOf(cursor.listing()).containsKey(cursor.group())) {
      return;
    }
    List<JsonNode> now = stored(cursor.listing(), cursor.group());
    List<JsonNode> rest = follow(cursor.listing(), Optional.of(cursor.cursor()), cursor.forward());
    int start = cursor.forward() ? now.size() - rest.size() : 0;
    assertThat(rest).isEqualTo(now.subList(start, start + rest.size()));
    JsonNode last = cursor.seen().get(cursor.forward() ? cursor.seen().size() - 1 : 0);
    for (JsonNode item : now) {
      int unseen = Collections.frequency(cursor.unseen(), item);
      int before = unseen + Collections.frequency(cursor.seen(), item);
      if (before == Collections.frequency(now, item)) {
        assertThat(Collections.frequency(rest, item)).as("%s", item).isEqualTo(unseen);
      } else if (!item.get("sort").isNull() && !last.get("sort").isNull()) {
        int side = compare(item.get("sort").asText(), last.get("sort").asText());
        if (side != 0) {
          assertThat(rest.contains(item))
              .as("new %s", item)
              .isEqualTo(side > 0 == cursor.forward());
        }
      }
    }
  }

  private void checkGroups(Map<Integer, String> bucket) {
    var expected =
        new TreeMap<List<String>, Long>(
            Comparator.<List<String>, String>comparing(group -> group.get(0), BY_UTF8)
                .thenComparing(group -> group.get(1)));
    for (JsonNode entry : bucket.values().stream().map(Published::json).toList()) {
      entry
          .get("tags")
          .valueStream()
          .distinct()
          .forEach(
              tag ->
                  expected.merge(List.of(tag.asText(), entry.get("kind").asText()), 1L, Long::sum));
    }
    assertThat(groupsOf("tagged")).containsExactlyEntriesOf(expected);
    var groups = new LinkedHashMap<List<String>, List<JsonNode>>();
    for (List<String> group : expected.keySet()) {
      checkSequence("tagged", group);
      groups.put(group, stored("tagged", group));
    }
    checkLocate("tagged", groups);
  }

  private void checkLocate(String name, Map<List<String>, List<JsonNode>> groups) {
    int pageSize = reader.listing(name).meta().pageSize();
    var places = new HashMap<JsonNode, List<Place>>();
    groups.forEach(
        (group, all) -> {
          for (int i = 0; i < all.size(); i++) {
            places
                .computeIfAbsent(all.get(i), item -> new ArrayList<>())
                .add(new Place(group, i / pageSize + 1, i + 1, i % pageSize + 1));
          }
        });
    var keys = new ArrayList<>(places.keySet().stream().map(ReaderPropertyTest::keyOf).toList());
    List<String> absent = Collections.nCopies(keys.get(0).size(), "absent");
    keys.add(random.nextInt(keys.size()), absent);

    Locations locations = reader.listing(name).locateAll(keys);

    assertThat(locations.missing()).containsExactly(absent);
    keys.remove(absent);
    assertThat(locations.found()).map(found -> found.entry().key()).isEqualTo(keys);
    for (Location found : locations.found()) {
      assertThat(found.places()).isEqualTo(places.get(json(found.entry().toString())));
    }
  }

  private Map<List<String>, Long> groupsOf(String name) {
    var totals = new LinkedHashMap<List<String>, Long>();
    reader.listing(name).groups(1).groups().forEach(g -> totals.put(g.values(), g.totalEntries()));
    return totals;
  }

  /** All entries from a cursor to the listing's end or start, in the listing's order. */
  private List<JsonNode> follow(String name, Optional<String> first, boolean forward) {
    var entries = new ArrayList<JsonNode>();
    for (Optional<String> cursor = first; cursor.isPresent(); ) {
      Slice slice = reader.listing(name).slice(cursor.get(), random.nextInt(1, 40));
      entries.addAll(forward ? entries.size() : 0, items(slice.entries()));
      cursor = forward ? slice.next() : slice.previous();
    }
    return entries;
  }

  /** The pages' entries, as an ordinary JSON parser sees them. */
  private List<JsonNode> stored(String name, List<String> group) {
    var all = new ArrayList<JsonNode>();
    for (long number = 1, last = 1; number <= last; number++) {
      JsonNode page = json(reader.listing(name).group(group).page(number).toString());
      page.get("entries").forEach(all::add);
      last = page.get("totalPages").asLong();
    }
    return all;
  }

  private static List<JsonNode> items(List<Entry> entries) {
    return entries.stream().map(entry -> json(entry.toString())).toList();
  }

  private static List<String> keyOf(JsonNode item) {
    JsonNode key = item.get("key");
    return key.isArray() ? key.valueStream().map(JsonNode::asText).toList() : List.of(key.asText());
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
