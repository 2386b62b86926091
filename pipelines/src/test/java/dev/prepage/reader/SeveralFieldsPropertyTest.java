package dev.prepage.reader;

import static org.assertj.core.api.Assertions.assertThat;

import dev.prepage.model.listing.Listing;
import dev.prepage.reader.RandomOrder.Post;
import dev.prepage.store.redis.RedisServer;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** For random sort fields, pages, cursors and searches follow an independent sort. */
class SeveralFieldsPropertyTest {
  private static final int ORDERS = 12;

  @AutoClose private static final RedisServer REDIS = RedisServer.start();

  @AutoClose
  private final PageReader reader =
      PageReader.builder().noticeWithin(Duration.ZERO).open(REDIS.uri());

  private final Map<String, Post> posts = new HashMap<>();
  private final Map<String, RandomOrder> orders = new HashMap<>();
  private Random random;

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void throughARebuild(boolean compact) throws IOException {
    start(compact ? "compact" : "plain");
    build(listing -> listing.compact(compact));
    Map<String, Runnable> followUps = checkAll();

    change(60);
    build(listing -> listing.compact(compact));

    followUps.values().forEach(Runnable::run);
    checkAll();
  }

  @Test
  void throughLiveChanges() throws IOException {
    start("live");
    build(listing -> listing.live(true).rewind(Duration.ZERO));
    Map<String, Runnable> followUps = checkAll();

    Map<String, Post> before = Map.copyOf(posts);
    change(30);
    for (String name : orders.keySet()) {
      ListingWriter writer = reader.writer(name);
      writer.putAll(
          posts.values().stream()
              .filter(post -> !post.equals(before.get(post.id())))
              .map(Post::json)
              .toList());
      before.keySet().stream().filter(id -> !posts.containsKey(id)).forEach(writer::remove);
    }

    followUps.values().forEach(Runnable::run);
    checkAll();
  }

  @Test
  void aLiveListingTakesItsFirstPinnedEntry() throws IOException {
    Published.build(
        REDIS.uri(),
        folder,
        Published.posts(3),
        Published.newest("front").sort("pinned?,updated_at").live(true).rewind(Duration.ZERO));
    ListingReader front = reader.listing("front");
    String cursor = front.slice(0, 1).next().orElseThrow();

    reader.writer("front").put("{\"id\":1,\"pinned\":true,\"updated_at\":\"2001-01-01T00:00Z\"}");

    assertThat(front.stream().map(entry -> entry.key().get(0))).containsExactly("1", "3", "2");
    assertThat(follow(front, cursor)).singleElement().asString().contains("Post 2");
    assertThat(front.sliceAt("false").offset()).isEqualTo(1);
  }

  private void start(String name) {
    random = new Random(name.hashCode());
    IntStream.range(0, ORDERS).forEach(n -> orders.put(name + n, new RandomOrder(random)));
    change(300);
  }

  private void change(int count) {
    for (int i = 0; i < count; i++) {
      Post post = Post.random(random);
      posts.compute(post.id(), (id, old) -> random.nextInt(5) == 0 ? null : post);
    }
  }

  private void build(UnaryOperator<Listing.Builder> layout) throws IOException {
    Published.build(
        REDIS.uri(),
        folder,
        posts.values().stream().map(Post::json).toList(),
        orders.entrySet().stream()
            .map(order -> Listing.named(order.getKey()).sort(order.getValue().toString()))
            .map(listing -> layout.apply(listing.key("id").pageSize(7)))
            .toArray(Listing.Builder[]::new));
  }

  /** Returns for each listing a check of one of its cursors, to run once the posts have changed. */
  private Map<String, Runnable> checkAll() {
    Map<String, Runnable> followUps = new HashMap<>();
    orders.forEach((name, order) -> followUps.put(name, check(reader.listing(name), order)));
    return followUps;
  }

  private Runnable check(ListingReader listing, RandomOrder order) {
    List<Post> sorted = posts.values().stream().sorted(order.comparator()).toList();
    assertThat(listing.stream().map(Entry::json))
        .as("%s", order)
        .containsExactlyElementsOf(sorted.stream().map(Post::json).toList());

    for (int i = 0; i < 10; i++) {
      Post probe = Post.random(random);
      ToLongFunction<IntPredicate> count =
          wanted ->
              sorted.stream()
                  .filter(post -> wanted.test(order.byFirst().compare(post, probe)))
                  .count();
      order
          .firstValueOf(probe)
          .ifPresent(
              value -> {
                assertThat(listing.sliceAt(value).offset())
                    .as("%s at %s", order, value)
                    .isEqualTo(count.applyAsLong(sign -> sign < 0));
                assertThat(listing.reversed().sliceAt(value).offset())
                    .as("%s reversed, at %s", order, value)
                    .isEqualTo(count.applyAsLong(sign -> sign > 0));
              });
    }

    int last = random.nextInt(sorted.size() - 1);
    String cursor = listing.slice(last, 1).next().orElseThrow();
    return () ->
        assertThat(follow(listing, cursor))
            .as("%s after %s", order, sorted.get(last))
            .isEqualTo(
                posts.values().stream()
                    .filter(post -> order.comparator().compare(post, sorted.get(last)) > 0)
                    .sorted(order.comparator())
                    .map(Post::json)
                    .toList());
  }

  private static List<String> follow(ListingReader listing, String cursor) {
    List<String> rest = new ArrayList<>();
    for (Optional<String> next = Optional.of(cursor); next.isPresent(); ) {
      Slice slice = listing.slice(next.get(), 50);
      slice.entries().forEach(entry -> rest.add(entry.json()));
      next = slice.next();
    }
    return rest;
  }
}
