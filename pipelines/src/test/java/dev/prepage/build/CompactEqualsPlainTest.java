package dev.prepage.build;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.prepage.compact.KeyAudit;
import dev.prepage.compact.TreeDump;
import dev.prepage.model.PrepageException;
import dev.prepage.model.listing.Listing;
import dev.prepage.model.order.Order;
import dev.prepage.reader.ListingReader;
import dev.prepage.reader.PageReader;
import dev.prepage.reader.Published;
import dev.prepage.reader.Slice;
import dev.prepage.runs.Sizes;
import dev.prepage.store.pages.PageStore;
import dev.prepage.store.pages.PageStoreAddress;
import dev.prepage.store.redis.RedisCluster;
import dev.prepage.store.redis.RedisServer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Over random series of buckets, splits and options, a compact listing answers as its plain twin
 * does, and Redis holds exactly what its kept generations reach. The property prepage.seeds tries
 * more series.
 */
class CompactEqualsPlainTest {
  private static final int ROUNDS = 5;
  private static final int READS = 25;
  private static final int IDS = 4_000;

  @AutoClose private static final RedisServer SERVER = RedisServer.start();

  @TempDir Path temp;

  static Stream<Integer> seeds() {
    return Stream.iterate(0, seed -> seed + 1).limit(Integer.getInteger("prepage.seeds", 6));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void onOneServer(int seed) {
    new Series(seed, SERVER.uri()).run();
    assertThat(SERVER.sync().keys("*")).isEmpty();
  }

  @Test
  void onACluster() {
    try (var cluster = RedisCluster.start(3, 0)) {
      new Series(-1, cluster.uri()).run();
      assertThat(cluster.sync().dbsize()).isZero();
    }
  }

  private record Options(
      String sort,
      Order order,
      int pageSize,
      boolean keyed,
      int groupFields,
      int limit,
      int keep) {}

  private final class Series {
    private final Random random;
    private final String uri;
    private final PageStoreAddress address;
    private final List<String> bucket = new ArrayList<>();
    private final int tags;
    private final int scores;
    private Options options;
    private boolean wasPlain;

    /** For each listing, a cursor that an earlier generation gave, and its group. */
    private final Map<String, String> cursors = new HashMap<>();

    private List<String> cursorGroup = List.of();

    Series(int seed, String uri) {
      random = new Random(seed * 7919L + 18);
      this.uri = uri;
      address = PageStoreAddress.of(uri, "prepage");
      tags = pick(2, 30, 2_000);
      scores = pick(1, 10, 1_000_000);
      options = options();
      Stream.generate(this::entry).limit(pick(40, 1_500, 3_000)).forEach(bucket::add);
    }

    void run() {
      try (PageStore store = PageStore.open(address);
          var audit = new KeyAudit(uri);
          PageReader reader =
              PageReader.builder()
                  .noticeWithin(Duration.ZERO)
                  .localCache(pick(0, 50_000, 50_000_000))
                  .open(uri)) {
        for (int round = 0; round < ROUNDS; round++) {
          checkBytes(build(round == 0 || random.nextInt(6) > 0), audit);
          if (audit.kept("plain").size() > 1
              && audit.kept("compact").size() > 1
              && random.nextInt(5) == 0) {
            List.of("plain", "compact").forEach(store::rollback);
            List.of("plain", "compact").forEach(store::resume);
            wasPlain = !audit.kept("compact").get(0).has("entriesRoot");
          }
          audit.assertExact("compact");
          compareReads(reader);
          change();
        }
        List.of("plain", "compact").forEach(store::drop);
      }
    }

    /**
     * Now and then "compact" is built plain. Both are rewritten then, to keep their histories
     * alike.
     */
    private ListingReport build(boolean compact) {
      boolean rewrite = !compact || wasPlain || random.nextInt(10) == 0;
      wasPlain = !compact;
      var parts = new ArrayList<List<String>>();
      for (int from = 0, to; from < bucket.size(); from = to) {
        to = Math.min(bucket.size(), from + 1 + random.nextInt(bucket.size()));
        parts.add(bucket.subList(from, to));
      }
      return Build.from(new MemorySource(parts))
          .into(address)
          .tempLocation(temp.toString())
          .sizes(
              new Sizes(
                  pick(200_000, 4_000_000),
                  pick(4_000, 400_000),
                  20_000,
                  pick(1, 2, 9),
                  pick(3, 128)))
          .listing(listing("compact").compact(compact).rewrite(rewrite).build())
          .listing(listing("plain").rewrite(rewrite).build())
          .run()
          .orThrow()
          .listings()
          .get(0);
    }

    private void checkBytes(ListingReport report, KeyAudit audit) {
      if (report.bytes().compact()) {
        TreeDump dump = audit.dump(audit.kept("compact").get(0));
        long written =
            dump.keys().stream()
                .filter(key -> report.outcome() == Outcome.PUBLISHED)
                .filter(key -> key.contains(report.generation()))
                .mapToLong(key -> audit.get(key).length)
                .sum();
        assertThat(report.bytes().written()).isEqualTo(written);
        assertThat(report.bytes().shared()).isEqualTo(dump.bytes() - written);
        if (audit.kept("compact").stream().allMatch(meta -> meta.has("entriesRoot"))) {
          assertThat(report.bytes().held())
              .isEqualTo(
                  audit.reached("compact").stream().mapToLong(key -> audit.get(key).length).sum());
        }
      }
    }

    private void compareReads(PageReader reader) {
      same(
          reader,
          cursorGroup,
          (name, all) -> all.slice(cursors.getOrDefault(name, "none"), 7).bytes());
      int fields = reader.listing("plain").meta().groupBy().size();
      for (int read = 0; read < READS; read++) {
        List<String> group = List.of(tag(), "r" + random.nextInt(3)).subList(0, fields);
        boolean reversed = random.nextInt(3) == 0;
        int place = random.nextInt(pick(3, 60, 3_000));
        int count = 1 + random.nextInt(pick(3, 500));
        String value = Integer.toString(random.nextInt(scores + 1));
        List<List<String>> keys = Stream.generate(() -> List.of(id())).limit(pick(1, 30)).toList();
        Function<ListingReader, ListingReader> turn = all -> reversed ? all.reversed() : all;
        same(
            reader,
            group,
            (name, all) -> turn.apply(all).page(1 + place / options.pageSize).bytes());
        same(reader, group, (name, all) -> turn.apply(all).pageAt(value).bytes());
        same(reader, List.of(), (name, all) -> all.locateAll(keys).bytes());
        same(
            reader,
            List.of(),
            (name, all) ->
                turn.apply(all).groups(1 + place / 200, place % 2 == 0 ? "" : "t1").bytes());
        same(
            reader,
            group,
            (name, all) -> {
              Slice slice = turn.apply(all).slice(place, count);
              String cursor = slice.next().or(slice::previous).orElse("none");
              Slice next = all.slice(cursor, count);
              cursors.put(name, cursor);
              cursorGroup = group;
              return ("["
                      + new String(slice.bytes(), UTF_8)
                      + ","
                      + new String(next.bytes(), UTF_8)
                      + "]")
                  .getBytes(UTF_8);
            });
      }
    }

    private void same(
        PageReader reader, List<String> group, BiFunction<String, ListingReader, byte[]> read) {
      assertThat(answer(reader, "compact", group, read))
          .as("%s in %s", options, group)
          .isEqualTo(answer(reader, "plain", group, read));
    }

    /** The document or the error, less what names the listing and the generation. */
    private String answer(
        PageReader reader,
        String name,
        List<String> group,
        BiFunction<String, ListingReader, byte[]> read) {
      try {
        JsonNode document =
            Published.json(new String(read.apply(name, reader.listing(name).group(group)), UTF_8));
        for (JsonNode each : document.isArray() ? document : List.of(document)) {
          var fields = (ObjectNode) each;
          fields.remove(List.of("listing", "generation"));
          List.of("next", "previous")
              .forEach(cursor -> fields.put(cursor, each.hasNonNull(cursor)));
        }
        return document.toString();
      } catch (PrepageException e) {
        return e.kind() + ": " + e.getMessage().replace(name, "");
      }
    }

    private void change() {
      if (random.nextInt(5) == 0) {
        options = options();
      }
      if (random.nextInt(12) == 0) {
        bucket.clear();
      }
      for (int changes = pick(0, 1, 1, 5, 40, 600); changes > 0; changes--) {
        if (random.nextBoolean() && !bucket.isEmpty()) {
          bucket.remove(random.nextInt(bucket.size()));
        } else {
          String entry = entry();
          Stream.generate(() -> entry)
              .limit(random.nextInt(30) == 0 ? 200 : 1)
              .forEach(bucket::add);
        }
      }
    }

    private Options options() {
      return new Options(
          pick("score", "score", "id:text", "region:natural,score"),
          pick(Order.ASC, Order.DESC),
          pick(3, 20, 20, 700),
          random.nextInt(4) > 0,
          pick(0, 0, 1, 2),
          pick(0, 0, 0, 1, 333),
          pick(0, 1, 1, 2));
    }

    private Listing.Builder listing(String name) {
      Listing.Builder listing =
          Listing.named(name)
              .sort(options.sort.split(",", -1))
              .order(options.order)
              .pageSize(options.pageSize)
              .groupBy(
                  List.of("tags", "region").subList(0, options.groupFields).toArray(String[]::new))
              .keep(options.keep)
              .allowEmpty(true)
              .allowShrink(true);
      if (options.keyed) {
        listing.key("id").index(true);
      }
      return options.limit == 0 ? listing : listing.limit(options.limit);
    }

    private String entry() {
      return "{\"id\":\"%s\",\"score\":%s,\"tags\":[\"%s\",\"%s\"],\"region\":\"r%s\",\"body\":\"%s\"}"
          .formatted(
              id(),
              random.nextInt(20) == 0 ? null : random.nextInt(scores),
              tag(),
              tag(),
              random.nextInt(3),
              "word ".repeat(random.nextInt(random.nextInt(300) == 0 ? 20_000 : 200)));
    }

    private String id() {
      return "é:" + random.nextInt(IDS);
    }

    private String tag() {
      return random.nextInt(4) == 0 ? "t" : "t" + random.nextInt(tags);
    }

    @SafeVarargs
    private <T> T pick(T... choices) {
      return choices[random.nextInt(choices.length)];
    }
  }
}
