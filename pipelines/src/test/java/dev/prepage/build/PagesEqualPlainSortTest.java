package dev.prepage.build;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.prepage.build.PlainSort.Options;
import dev.prepage.build.PlainSort.Post;
import dev.prepage.model.page.DirectoryDocument;
import dev.prepage.model.page.GroupTotal;
import dev.prepage.model.page.IndexDocument;
import dev.prepage.model.page.MetaDocument;
import dev.prepage.model.page.StoredMeta;
import dev.prepage.runs.Sizes;
import dev.prepage.store.pages.ListingKeys;
import dev.prepage.store.pages.PageStoreAddress;
import dev.prepage.store.redis.RedisCluster;
import dev.prepage.store.redis.RedisServer;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** For random buckets, splits and options, what Redis holds is what a plain sort gives. */
class PagesEqualPlainSortTest {
  /** UTF-8 puts the emoji after the halfwidth stop, and UTF-16 before it. */
  private static final List<String> TEXTS = List.of("a", "ab", "é", "｡", "😀", "x:y", "{z}", "5%");

  private static final List<String> SCORES =
      List.of(
          "600.00",
          "600",
          "-0.0",
          "0",
          "1e400",
          "-1e400",
          "9007199254740992",
          "9007199254740993",
          "0.1",
          "-7");

  private static RedisServer redis;

  @TempDir Path temp;

  @BeforeAll
  static void start() {
    redis = RedisServer.start();
  }

  @AfterAll
  static void stop() {
    redis.close();
  }

  static IntStream seeds() {
    return IntStream.range(0, 24);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void onOneServer(int seed) {
    check(seed, redis.uri(), redis.sync()::get);
  }

  @Test
  void onACluster() {
    try (var cluster = RedisCluster.start(3, 0)) {
      IntStream.range(100, 103).forEach(seed -> check(seed, cluster.uri(), cluster.sync()::get));
    }
  }

  private void check(int seed, String uri, Function<String, String> get) {
    var random = new Random(seed * 7919L);
    List<Post> bucket = bucket(random, seed == 0 ? 0 : 30 + random.nextInt(1500));
    List<Options> listings =
        IntStream.range(0, 4).mapToObj(i -> options("s" + seed + "-" + i, random)).toList();
    Build build =
        Build.from(split(bucket, random))
            .into(PageStoreAddress.of(uri, "prepage"))
            .tempLocation(temp.toString())
            .sizes(
                new Sizes(
                    8_000 << random.nextInt(6),
                    1_000 << random.nextInt(6),
                    2_000 << random.nextInt(6),
                    1 << random.nextInt(7),
                    seed % 2 == 0 ? 128 : 2 + random.nextInt(4)));
    if (seed % 3 == 1) {
      build.beamOptions(List.of("--enforceEncodability=true", "--enforceImmutability=true"));
    }
    listings.forEach(options -> build.listing(options.listing()));

    BuildReport report = build.run().orThrow();

    for (int i = 0; i < listings.size(); i++) {
      Options options = listings.get(i);
      ListingReport built = report.listings().get(i);
      var expected = new PlainSort(bucket, options);
      var keys = new ListingKeys("prepage", options.name());
      Map<String, String> pages = expected.pages(built.generation());
      StoredMeta meta = MetaDocument.read(get.apply(keys.meta(built.generation())).getBytes(UTF_8));

      assertThat(get.apply(keys.current())).isEqualTo(built.generation());
      assertThat(built.counts()).as("%s", options).isEqualTo(expected.counts);
      assertThat(built.pages()).as("%s", options).isEqualTo(pages.size());
      pages.forEach(
          (key, page) -> assertThat(get.apply(key)).as("%s of %s", key, options).isEqualTo(page));
      if (options.grouped()) {
        checkDirectory(expected, keys, meta, get);
      }
      if (options.keyed()) {
        checkIndex(expected, options, keys, meta, get);
      }
    }
    assertThat(temp).isEmptyDirectory();
  }

  private static void checkDirectory(
      PlainSort expected, ListingKeys keys, StoredMeta meta, Function<String, String> get) {
    assertThat(
            LongStream.rangeClosed(1, meta.directoryPages())
                .mapToObj(page -> get.apply(keys.directory(meta.generation(), page)))
                .flatMap(page -> DirectoryDocument.read(page.getBytes(UTF_8)).stream()))
        .containsExactlyElementsOf(
            expected.groups.entrySet().stream()
                .map(group -> new GroupTotal(List.of(group.getKey()), group.getValue().size()))
                .toList());
  }

  private static void checkIndex(
      PlainSort expected,
      Options options,
      ListingKeys keys,
      StoredMeta meta,
      Function<String, String> get) {
    Map<String, List<IndexDocument.IndexedPlace>> places =
        new HashMap<>(Map.of("absent", List.of()));
    expected.groups.forEach(
        (group, posts) -> {
          for (int i = 0; i < posts.size(); i++) {
            places
                .computeIfAbsent(posts.get(i).id(), unused -> new ArrayList<>())
                .add(
                    new IndexDocument.IndexedPlace(
                        options.grouped() ? List.of(group) : List.of(), i + 1));
          }
        });
    Map<Long, String> buckets = new HashMap<>();
    places.forEach(
        (id, wanted) -> {
          String bucket =
              buckets.computeIfAbsent(
                  IndexDocument.bucketOf(List.of(id), meta.indexBuckets()),
                  number -> get.apply(keys.index(meta.generation(), number)));
          assertThat(IndexDocument.find(bucket.getBytes(UTF_8), List.of(id))).isEqualTo(wanted);
        });
  }

  private static List<Post> bucket(Random random, int size) {
    int ids = 1 + random.nextInt(size * 2 + 1);
    int instants = List.of(1, 5, 1_000_000).get(random.nextInt(3));
    int tags = List.of(1, 3, 400).get(random.nextInt(3));
    Instant base = Instant.parse("2021-03-04T05:06:07.999999998Z");
    return Stream.generate(
            () ->
                new Post(
                    pick(TEXTS, random) + random.nextInt(1 + ids / TEXTS.size()),
                    random.nextInt(20) == 0 ? null : base.plusNanos(random.nextInt(instants)),
                    random.nextInt(20) == 0 ? null : pick(SCORES, random),
                    Stream.generate(
                            () ->
                                random.nextBoolean()
                                    ? "big"
                                    : pick(TEXTS, random) + random.nextInt(tags))
                        .limit(random.nextInt(4))
                        .toList(),
                    random.nextInt(3),
                    random.nextInt(4) == 0))
        .limit(size)
        .flatMap(post -> random.nextInt(30) == 0 ? Stream.of(post, post) : Stream.of(post))
        .toList();
  }

  private static MemorySource split(List<Post> bucket, Random random) {
    var parts = new ArrayList<List<String>>();
    for (int from = 0; from < bucket.size(); ) {
      int to = Math.min(bucket.size(), from + random.nextInt(bucket.size() / 2 + 2));
      parts.add(bucket.subList(from, to).stream().map(Post::json).toList());
      from = to;
    }
    return new MemorySource(parts);
  }

  private static Options options(String name, Random random) {
    boolean keyed = random.nextInt(4) > 0;
    return new Options(
        name,
        random.nextBoolean(),
        random.nextBoolean(),
        pick(List.of(1, 2, 7, 20, 5000), random),
        keyed,
        keyed && random.nextBoolean(),
        random.nextBoolean(),
        random.nextBoolean(),
        random.nextInt(3) == 0 ? 1 + random.nextInt(1 << random.nextInt(9)) : Integer.MAX_VALUE);
  }

  private static <T> T pick(List<T> from, Random random) {
    return from.get(random.nextInt(from.size()));
  }
}
