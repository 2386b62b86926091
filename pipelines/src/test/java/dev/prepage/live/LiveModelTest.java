package dev.prepage.live;

import static org.assertj.core.api.Assertions.assertThat;

import dev.prepage.build.Build;
import dev.prepage.build.BuildReport;
import dev.prepage.build.ListingReport;
import dev.prepage.model.listing.Listing;
import dev.prepage.model.page.GenerationMeta;
import dev.prepage.model.page.StoredMeta;
import dev.prepage.reader.ListingReader;
import dev.prepage.reader.Location;
import dev.prepage.reader.Page;
import dev.prepage.reader.PageReader;
import dev.prepage.reader.Place;
import dev.prepage.reader.Slice;
import dev.prepage.store.file.FileSource;
import dev.prepage.store.pages.PageStore;
import dev.prepage.store.pages.PageStoreAddress;
import dev.prepage.store.redis.FaultProxy;
import dev.prepage.store.redis.RedisServer;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * An application writes to its database and to two live listings. Whatever exports they are built
 * from, and whatever happens to the builds, they must read as a plain list of its posts does.
 */
class LiveModelTest {
  private static final List<String> TAGS = List.of("a", "a b", "ab", "é", "rare", "z");
  private static final List<String> LISTINGS = List.of("flat", "tagged");
  private static final List<String> MOMENTS = List.of("claim", "stage", "publish");

  private record Export(Instant takenAt, List<Post> posts) {}

  @AutoClose private final RedisServer server = RedisServer.start();
  @AutoClose private final FaultProxy proxy = new FaultProxy(server);
  @AutoClose private final PageReader reader = PageReader.open(server.uri());
  @AutoClose private final PageStore store = PageStore.open(address(server.uri()));
  @TempDir Path folder;

  private final long seed = Long.getLong("seed", 19);
  private final Random random = new Random(seed);
  private final Map<String, Post> database = new TreeMap<>();
  private final Set<String> takenDown = new HashSet<>();
  private final List<Export> exports = new ArrayList<>();
  private final Map<String, String> pagesByVersion = new HashMap<>();
  private final Set<String> outcomes = new TreeSet<>();
  private int revision;

  @Test
  void everyReadEqualsAPlainList() {
    IntStream.range(0, 150).mapToObj(n -> post("p" + n)).forEach(p -> database.put(p.id(), p));
    build(export(), server.uri());
    for (int step = 0; step < Integer.getInteger("steps", 20); step++) {
      for (int changes = random.nextInt(12); changes >= 0; changes--) {
        change();
      }
      assertReads("changes of step " + step);
      disturb(step);
      change();
      assertReads("step " + step);
    }

    assertThat(outcomes).contains("PUBLISHED", "killed", "rolled back");
    assertForgetsAllButTakedowns();
    LISTINGS.forEach(store::drop);
    assertThat(server.sync().keys("*")).isEmpty();
  }

  private void disturb(int step) {
    switch (step % 20 == 9 ? -1 : random.nextInt(6)) {
      case -1 -> buildAndKill();
      case 0 -> build(export(), server.uri());
      case 1 ->
          build(exports.get(Math.max(0, exports.size() - 1 - random.nextInt(3))), server.uri());
      case 2 -> {
        Export export = export();
        var changed = proxy.before(moment(), () -> IntStream.range(0, 5).forEach(n -> change()));
        build(export, proxy.uri());
        assertThat(changed).isCompleted();
      }
      case 3 -> LISTINGS.forEach(this::rollBack);
      default -> export();
    }
  }

  private void change() {
    String id = "p" + random.nextInt(200);
    int kind = random.nextInt(5);
    if (kind == 0) {
      database.remove(id);
    } else if (kind == 1) {
      takenDown.add(id);
    } else {
      database.put(id, post(id));
      takenDown.remove(id);
    }
    for (String listing : LISTINGS) {
      if (kind < 2) {
        reader.writer(listing).remove(id);
      } else {
        assertThat(reader.writer(listing).put(database.get(id).json())).isTrue();
      }
    }
  }

  private Post post(String id) {
    List<String> tags =
        TAGS.stream().filter(tag -> random.nextInt(tag.equals("rare") ? 90 : 4) == 0).toList();
    return new Post(id, ++revision, random.nextInt(60), tags, random.nextInt(6) > 0);
  }

  private Export export() {
    exports.add(new Export(Instant.now(), List.copyOf(database.values())));
    return exports.get(exports.size() - 1);
  }

  private void build(Export export, String uri) {
    for (ListingReport report : run(export, uri).listings()) {
      outcomes.add(report.outcome().name());
      if (report.failure() != null) {
        assertThat(export).isNotSameAs(exports.get(exports.size() - 1));
        assertThat(report.failure()).hasMessageContaining("has forgotten");
      }
    }
  }

  private BuildReport run(Export export, String uri) {
    Path file = Post.export(folder.resolve("posts.jsonl"), export.posts, export.takenAt);
    return Build.from(FileSource.of(List.of(file.toString())))
        .listing(options("flat").build())
        .listing(options("tagged").groupBy("tags").build())
        .into(address(uri))
        .run();
  }

  private Listing.Builder options(String name) {
    return Listing.named(name)
        .key("id")
        .sort("score")
        .where("shown=true")
        .pageSize(3 + random.nextInt(3) * 4)
        .live(true)
        .rewind(Duration.ZERO);
  }

  /** Cut off for good, a build can undo nothing, just as if it had been killed. */
  private void buildAndKill() {
    var killed = proxy.before(moment(), proxy::sever);
    assertThat(run(export(), proxy.uri() + "?timeout=1s").listings())
        .anyMatch(report -> report.failure() != null);
    assertThat(killed).isCompleted();
    proxy.mend();
    LISTINGS.forEach(name -> server.sync().del("prepage:{" + name + "}:lease"));
    outcomes.add("killed");
  }

  private void rollBack(String listing) {
    if (!store.status(listing).earlier().isEmpty()) {
      store.rollback(listing);
      change();
      store.resume(listing);
      outcomes.add("rolled back");
    }
  }

  private void assertForgetsAllButTakedowns() {
    for (int builds = 0; builds < 2; builds++) {
      database.put("last", post("last"));
      LockSupport.parkNanos(Duration.ofMillis(2).toNanos());
      build(export(), server.uri());
    }
    takenDown.retainAll(database.keySet());
    for (String listing : LISTINGS) {
      assertThat(store.status(listing).live().orElseThrow().changes()).isEqualTo(takenDown.size());
    }
    assertThat(server.sync().keys("*next-overlay")).isEmpty();
  }

  private void assertReads(String when) {
    List<Post> posts =
        database.values().stream()
            .filter(post -> post.shown() && !takenDown.contains(post.id()))
            .sorted(Post.ORDER)
            .toList();
    var byTag = new TreeMap<String, List<Post>>();
    posts.forEach(
        post ->
            post.tags()
                .forEach(tag -> byTag.computeIfAbsent(tag, t -> new ArrayList<>()).add(post)));
    try (PageReader fresh = PageReader.open(server.uri())) {
      for (PageReader each : List.of(reader, fresh)) {
        assertList(each.listing("flat"), posts);
        assertGroups(each.listing("tagged"), byTag);
        String id = "p" + random.nextInt(200);
        assertPlaces(each.listing("flat"), id, Map.of("", posts));
        assertPlaces(each.listing("tagged"), id, byTag);
      }
      assertThat(store.status("flat").totalEntries()).contains((long) posts.size());
    } catch (AssertionError | RuntimeException e) {
      throw new AssertionError("after " + when + " with seed " + seed, e);
    }
  }

  private void assertGroups(ListingReader listing, SortedMap<String, List<Post>> byTag) {
    assertThat(listing.groups(1).groups().stream().map(g -> g.values() + " " + g.totalEntries()))
        .containsExactlyElementsOf(
            byTag.keySet().stream()
                .map(tag -> List.of(tag) + " " + byTag.get(tag).size())
                .toList());
    GenerationMeta meta = listing.meta();
    assertThat(meta.totalGroups()).isEqualTo(byTag.size());
    assertThat(meta.totalEntries()).isEqualTo(byTag.values().stream().mapToLong(List::size).sum());
    assertThat(meta.totalPages())
        .isEqualTo(byTag.values().stream().mapToLong(p -> pagesFor(p, meta.pageSize())).sum());
    byTag.forEach((tag, posts) -> assertList(listing.group(tag), posts));
  }

  private void assertList(ListingReader listing, List<Post> posts) {
    int size = listing.meta().pageSize();
    for (int number = 1; number <= pagesFor(posts, size); number++) {
      Page page = listing.page(number);
      assertThat(page.values(Post.class))
          .isEqualTo(posts.subList((number - 1) * size, Math.min(posts.size(), number * size)));
      assertThat(page.totalEntries()).isEqualTo(posts.size());
      String address = page.toString().substring(0, page.toString().indexOf("\"pageSize\""));
      assertThat(pagesByVersion.computeIfAbsent(page.version() + address, v -> page.toString()))
          .isEqualTo(page.toString());
    }
    var walked = new ArrayList<Post>();
    Slice slice = listing.reversed().slice(0, 17);
    for (walked.addAll(slice.values(Post.class)); slice.next().isPresent(); ) {
      slice = listing.slice(slice.next().get(), 17);
      walked.addAll(slice.values(Post.class));
    }
    Collections.reverse(walked);
    assertThat(walked).isEqualTo(posts);
  }

  private static void assertPlaces(
      ListingReader listing, String id, Map<String, List<Post>> lists) {
    var expected = new ArrayList<String>();
    lists.forEach(
        (tag, posts) ->
            IntStream.range(0, posts.size())
                .filter(i -> posts.get(i).id().equals(id))
                .forEach(i -> expected.add(tag + " " + (i + 1) + " " + posts.get(i).json())));
    var found = new ArrayList<String>();
    for (Location location : listing.locate(id).stream().toList()) {
      for (Place place : location.places()) {
        found.add(
            String.join("", place.group())
                + " "
                + place.position()
                + " "
                + location.entry().json());
      }
    }
    assertThat(found).isEqualTo(expected);
  }

  private String moment() {
    return FaultProxy.word(MOMENTS.get(random.nextInt(MOMENTS.size())));
  }

  private static long pagesFor(List<Post> posts, int pageSize) {
    return posts.isEmpty() ? 0 : StoredMeta.pagesFor(posts.size(), pageSize);
  }

  private static PageStoreAddress address(String uri) {
    return PageStoreAddress.of(uri, "prepage");
  }
}
