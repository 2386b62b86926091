package dev.prepage.faults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.prepage.compact.TreeDump;
import dev.prepage.model.Names;
import dev.prepage.reader.Published;
import dev.prepage.store.redis.Redis;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Reads a whole generation with plain GETs, as any client could, and checks that it is exactly one
 * edition. Throws an {@link AssertionError} if it is not, and {@link Missing} for an absent key.
 */
final class Walk {
  static final class Missing extends RuntimeException {
    private static final long serialVersionUID = 1;

    Missing(String key) {
      super(key + " is missing");
    }
  }

  private static final ObjectMapper JSON = new ObjectMapper();

  private final Redis redis;
  private final Shape shape;
  private final String generation;
  private int edition = -1;

  private Walk(Redis redis, Shape shape) {
    this.redis = redis;
    this.shape = shape;
    generation = new String(get("prepage:{" + shape.listing() + "}:current"), UTF_8);
  }

  /** Returns the edition that readers see. */
  static int check(Redis redis, Shape shape) {
    var walk = new Walk(redis, shape);
    JsonNode meta = walk.document("meta");
    if (shape == Shape.COMPACT) {
      walk.checkTrees(new TreeDump(meta, walk::get));
    } else if (shape == Shape.GROUPED) {
      walk.checkGroups(meta.get("totalGroups").asInt());
    } else {
      List<Integer> ids = walk.checkPages("", IntStream.range(0, Editions.ENTRIES));
      if (shape == Shape.INDEXED) {
        walk.checkIndex(meta.get("indexBuckets").asInt(), ids);
      }
    }
    return walk.edition;
  }

  private void checkTrees(TreeDump trees) {
    var ids = new ArrayList<Integer>();
    for (TreeDump.Pair row : trees.rows("entriesRoot")) {
      JsonNode value = Published.json(row.text()).get("value");
      ids.add(value.get("id").asInt());
      if (!row.group().equals(List.of(Editions.ARCHIVE))) {
        checkEdition(value);
      }
    }
    Comparator<Integer> order =
        Comparator.comparing(Editions::author)
            .thenComparing(id -> -Editions.rank(id, id < Editions.ENTRIES ? edition : 0));
    assertThat(ids)
        .as(generation)
        .isEqualTo(
            IntStream.range(0, Editions.ENTRIES + Editions.ARCHIVED)
                .boxed()
                .sorted(order)
                .toList());
    assertThat(trees.rows("groupsRoot").stream().map(row -> row.group().get(0)).toList())
        .isEqualTo(ids.stream().map(Editions::author).distinct().toList());
    assertThat(trees.rows("indexRoot")).hasSameSizeAs(ids);
  }

  private void checkEdition(JsonNode value) {
    int seen = value.get("edition").asInt();
    edition = edition < 0 ? seen : edition;
    assertThat(seen).as("the edition in %s", generation).isEqualTo(edition);
  }

  private void checkGroups(int totalGroups) {
    int entries = 0;
    for (int number = 1; (number - 1) * 100 < totalGroups; number++) {
      for (JsonNode group : document("groups:" + number)) {
        String author = group.get("group").get(0).asText();
        IntStream members =
            IntStream.range(0, Editions.ENTRIES).filter(id -> Editions.author(id).equals(author));
        entries += checkPages(":" + Names.join(List.of(author)), members).size();
      }
    }
    assertThat(entries).as("entries in the groups of %s", generation).isEqualTo(Editions.ENTRIES);
  }

  private List<Integer> checkPages(String groupSuffix, IntStream members) {
    var ids = new ArrayList<Integer>();
    for (int number = 1, last = 1; number <= last; number++) {
      JsonNode page = document(number + groupSuffix);
      last = page.get("totalPages").asInt();
      assertThat(page.get("generation").asText()).isEqualTo(generation);
      for (JsonNode entry : page.get("entries")) {
        checkEdition(entry.get("value"));
        ids.add(entry.at("/value/id").asInt());
      }
    }
    Comparator<Integer> descending = Comparator.comparing(id -> -Editions.rank(id, edition));
    assertThat(ids).as(generation).isEqualTo(members.boxed().sorted(descending).toList());
    return ids;
  }

  private void checkIndex(int buckets, List<Integer> ids) {
    var indexed = new Integer[ids.size()];
    for (int bucket = 0; bucket < buckets; bucket++) {
      document("index:" + bucket)
          .forEach(row -> indexed[row.get(1).asInt() - 1] = row.get(0).asInt());
    }
    assertThat(indexed).as("the index of %s", generation).isEqualTo(ids.toArray(Integer[]::new));
  }

  private JsonNode document(String name) {
    try {
      return JSON.readTree(get("prepage:" + shape.listing() + ":" + generation + ":" + name));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private byte[] get(String key) {
    byte[] value = redis.await(redis.commands().get(key.getBytes(UTF_8)));
    if (value == null) {
      throw new Missing(key);
    }
    return value;
  }
}
