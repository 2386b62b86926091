package dev.prepage.store.pages;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.prepage.model.order.Order;
import dev.prepage.model.order.Ordering;
import dev.prepage.model.order.SortKind;
import dev.prepage.model.page.GroupTotal;
import dev.prepage.model.page.StoredMeta;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The Redis side of a build of the listing "news", a step at a time, with filler for pages. */
final class StagedBuild implements AutoCloseable {
  static final ListingKeys KEYS = new ListingKeys("prepage", "news");
  private static final int PAGE_BYTES = 1000;
  private static final int INDEX_BUCKETS = 4;

  final PageStore store;
  final Publication publication;
  final String generation;
  final StoredMeta meta;
  final List<GroupTotal> groups;
  private final PageStoreAddress address;

  /** Each group gets two pages; without groups there are this many. */
  private StagedBuild(String uri, int pages, int groupCount, Waits waits) {
    address = PageStoreAddress.of(uri, KEYS.prefix());
    store = PageStore.open(address, waits);
    try {
      publication = store.begin(KEYS.listing(), "temp-folder");
    } catch (RuntimeException e) {
      store.close();
      throw e;
    }
    generation = publication.generation();
    groups =
        new ArrayList<>(
            IntStream.range(0, groupCount)
                .mapToObj(n -> new GroupTotal(List.of("é:{" + n + "}", ""), 2))
                .toList());
    meta =
        new StoredMeta(
            KEYS.listing(),
            generation,
            Instant.now(),
            1,
            pages,
            pages,
            pages,
            (long) pages * PAGE_BYTES,
            Ordering.by("at", SortKind.TIME, Order.DESC, ZoneOffset.UTC),
            1,
            List.of(),
            groupCount == 0 ? List.of() : List.of("a", "b"),
            groupCount,
            INDEX_BUCKETS,
            "digest",
            false,
            null);
  }

  static StagedBuild plain(String uri, int pages) {
    return plain(uri, pages, Waits.USUAL);
  }

  static StagedBuild plain(String uri, int pages, Waits waits) {
    return new StagedBuild(uri, pages, 0, waits);
  }

  static StagedBuild grouped(String uri, int groups) {
    return new StagedBuild(uri, groups * 2, groups, Waits.USUAL);
  }

  StagedBuild record() {
    publication.cleanUpEarlierBuilds(folder -> {});
    publication.record(meta, groups);
    return this;
  }

  /** Names the keys without the product's own enumeration, which is under test. */
  StagedBuild write() {
    byte[] filler = "x".repeat(PAGE_BYTES).getBytes(UTF_8);
    try (PageWriter writer = PageWriter.open(address)) {
      for (int page = 1; groups.isEmpty() && page <= meta.totalPages(); page++) {
        writer.put(KEYS.page(generation, page, List.of()), filler);
      }
      for (GroupTotal group : groups) {
        writer.put(KEYS.page(generation, 1, group.group()), filler);
        writer.put(KEYS.page(generation, 2, group.group()), filler);
      }
      for (int bucket = 0; bucket < INDEX_BUCKETS; bucket++) {
        writer.put(KEYS.index(generation, bucket), filler);
      }
      writer.finish();
    }
    return this;
  }

  /** Runs the whole cycle, and returns the generation. */
  String publish(int keep) {
    try (StagedBuild build = this) {
      build.record().write();
      publication.verify();
      publication.publish();
      publication
          .retire(keep)
          .ifPresent(
              warning -> {
                throw new AssertionError(warning);
              });
      return generation;
    }
  }

  /** Matches the keys of a generation. */
  static String pattern(String generation) {
    return "prepage:news:" + generation + ":*";
  }

  @Override
  public void close() {
    publication.close();
    store.close();
  }
}
