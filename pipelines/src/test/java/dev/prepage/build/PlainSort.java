package dev.prepage.build;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.dynatrace.hash4j.hashing.Hashing;
import dev.prepage.model.listing.Listing;
import dev.prepage.model.order.Order;
import dev.prepage.store.redis.RedisServer;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * What a listing should be, worked out in memory, in the plainest way, with none of the product.
 */
final class PlainSort {
  static final Comparator<String> UTF8 =
      (a, b) -> Arrays.compareUnsigned(a.getBytes(UTF_8), b.getBytes(UTF_8));

  /** A null time or number is absent. No text needs escaping. */
  record Post(String id, Instant at, String score, List<String> tags, int revision, boolean draft) {
    String json() {
      return "{\"id\":\"%s\"%s%s,\"tags\":[%s],\"revision\":%s,\"draft\":%s}"
          .formatted(
              id,
              at == null ? "" : ",\"at\":\"" + at + "\"",
              score == null ? ",\"score\":null" : ",\"score\":" + score,
              tags.stream().map(tag -> '"' + tag + '"').collect(Collectors.joining(",")),
              revision,
              draft);
    }
  }

  record Options(
      String name,
      boolean byTime,
      boolean descending,
      int pageSize,
      boolean keyed,
      boolean latestByRevision,
      boolean withoutDrafts,
      boolean grouped,
      int limit) {
    Listing listing() {
      var listing =
          Listing.named(name)
              .sort(byTime ? "at?" : "score")
              .order(descending ? Order.DESC : Order.ASC)
              .pageSize(pageSize)
              .allowEmpty(true);
      if (keyed) {
        listing.key("id").index(true);
      }
      if (latestByRevision) {
        listing.latestBy("revision");
      }
      if (withoutDrafts) {
        listing.where("draft!=true");
      }
      if (grouped) {
        listing.groupBy("tags");
      }
      if (limit < Integer.MAX_VALUE) {
        listing.limit(limit);
      }
      return listing.build();
    }
  }

  /** Each group's posts in order. A listing without groups has one, named "". */
  final Map<String, List<Post>> groups = new TreeMap<>(UTF8);

  final Counts counts;
  private final Options options;

  PlainSort(List<Post> bucket, Options options) {
    this.options = options;
    List<Post> latest = options.keyed ? latest(bucket) : bucket;
    List<Post> wanted =
        latest.stream()
            .filter(post -> !(options.withoutDrafts && post.draft))
            .sorted(order())
            .toList();
    if (!options.grouped) {
      groups.put("", new ArrayList<>());
    }
    long ungrouped = 0;
    long kept = 0;
    long withoutSortValue = 0;
    for (Post post : wanted) {
      Set<String> names = options.grouped ? new HashSet<>(post.tags) : Set.of("");
      boolean placed = false;
      for (String name : names) {
        List<Post> group = groups.computeIfAbsent(name, unused -> new ArrayList<>());
        placed |= group.size() < options.limit && group.add(post);
      }
      ungrouped += names.isEmpty() ? 1 : 0;
      kept += placed ? 1 : 0;
      withoutSortValue += placed && sortText(post).equals("null") ? 1 : 0;
    }
    counts =
        new Counts(
            bucket.size(),
            0,
            bucket.size() - latest.size(),
            latest.size() - wanted.size(),
            ungrouped,
            wanted.size() - ungrouped - kept,
            kept,
            withoutSortValue);
  }

  void assertIsPublished(ListingReport built, RedisServer redis) {
    Map<String, String> pages = pages(built.generation());
    assertThat(built.counts()).isEqualTo(counts);
    assertThat(built.pages()).isEqualTo(pages.size());
    pages.forEach((key, page) -> assertThat(redis.sync().get(key)).as(key).isEqualTo(page));
  }

  /** Every page, by its key in Redis. */
  Map<String, String> pages(String generation) {
    var pages = new TreeMap<String, String>();
    groups.forEach(
        (group, posts) -> {
          int size = options.pageSize;
          int total = Math.max(1, (posts.size() + size - 1) / size);
          String escaped = group.replace("%", "%25").replace(":", "%3A").replace("{", "%7B");
          for (int page = 1; page <= total; page++) {
            pages.put(
                "prepage:%s:%s:%s%s"
                    .formatted(
                        options.name, generation, page, options.grouped ? ":" + escaped : ""),
                ("{\"listing\":\"%s\",\"generation\":\"%s\"%s,\"page\":%s,\"pageSize\":%s,"
                        + "\"totalPages\":%s,\"totalEntries\":%s,\"entries\":[%s]}")
                    .formatted(
                        options.name,
                        generation,
                        options.grouped ? ",\"group\":[\"" + group + "\"]" : "",
                        page,
                        size,
                        total,
                        posts.size(),
                        posts.stream()
                            .skip((page - 1L) * size)
                            .limit(size)
                            .map(this::item)
                            .collect(Collectors.joining(","))));
          }
        });
    return pages;
  }

  private List<Post> latest(List<Post> bucket) {
    var byKey = new LinkedHashMap<String, Post>();
    for (Post post : bucket) {
      byKey.merge(
          post.id,
          post,
          (earlier, later) ->
              options.latestByRevision && earlier.revision > later.revision ? earlier : later);
    }
    return List.copyOf(byKey.values());
  }

  private Comparator<Post> order() {
    Comparator<Post> bySort =
        options.byTime
            ? Comparator.comparing(Post::at, Comparator.nullsLast(direction()))
            : Comparator.comparing(
                post -> post.score == null ? null : new BigDecimal(post.score),
                Comparator.nullsLast(this.<BigDecimal>direction()));
    return options.keyed
        ? bySort.thenComparing(Post::id, UTF8)
        : bySort.thenComparing(
            post -> Hashing.xxh3_64().hashBytesToLong(post.json().getBytes(UTF_8)),
            Long::compareUnsigned);
  }

  private <T extends Comparable<T>> Comparator<T> direction() {
    return options.descending ? Comparator.reverseOrder() : Comparator.naturalOrder();
  }

  private String item(Post post) {
    return "{\"key\":%s,\"sort\":%s,\"value\":%s}"
        .formatted(options.keyed ? '"' + post.id + '"' : "null", sortText(post), post.json());
  }

  private String sortText(Post post) {
    if (options.byTime) {
      return post.at == null ? "null" : "\"" + post.at + "\"";
    }
    return Objects.toString(post.score);
  }
}
