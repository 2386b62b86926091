package dev.prepage.spring;

import static dev.prepage.reader.Posts.newest;
import static dev.prepage.reader.Posts.posts;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.prepage.reader.HeapBuild;
import dev.prepage.reader.ListingReader;
import dev.prepage.reader.PageReader;
import dev.prepage.store.redis.RedisServer;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.springframework.data.domain.Page;
import org.springframework.data.domain.PageRequest;
import org.springframework.data.domain.Pageable;
import org.springframework.data.domain.Sort;

class PagingTest {
  record Post(int id) {}

  private static final int POSTS = 10_050;

  private static RedisServer redis;
  private static PageReader reader;
  private static ListingReader news;

  @BeforeAll
  static void publish() {
    redis = RedisServer.start();
    HeapBuild.publish(redis.uri(), posts(POSTS), newest("news"));
    HeapBuild.publish(redis.uri(), posts(30), newest("by-author").groupBy("author"));
    reader = PageReader.open(redis.uri());
    news = reader.listing("news");
  }

  @AfterAll
  static void stop() {
    reader.close();
    redis.close();
  }

  @Test
  void aPageMayHaveAnySize() {
    Page<Integer> page = ids(news, PageRequest.of(6, 3));

    assertThat(page).containsExactly(POSTS - 18, POSTS - 19, POSTS - 20);
    assertThat(page.getTotalElements()).isEqualTo(POSTS);
    assertThat(page.getTotalPages()).isEqualTo(POSTS / 3);
    List<Integer> all = IntStream.range(0, POSTS).mapToObj(i -> POSTS - i).toList();
    assertThat(ids(news, PageRequest.of(0, 10_020)).getContent()).isEqualTo(all.subList(0, 10_020));
    assertThat(ids(news, Pageable.unpaged()).getContent()).isEqualTo(all);
  }

  @Test
  void anUnknownGroupAndAPagePastTheEndAreEmptyButAnUnknownListingIsNot() {
    ListingReader authors = reader.listing("by-author");
    Page<Integer> beyond = ids(authors.group("alice"), PageRequest.of(Integer.MAX_VALUE, 7));

    assertThat(beyond).isEmpty();
    assertThat(beyond.getTotalElements()).isEqualTo(10);
    assertThat(ids(authors.group("zoe"), PageRequest.of(2, 7)).getTotalElements()).isZero();
    assertThatThrownBy(() -> ids(reader.listing("other"), Pageable.ofSize(5)))
        .hasMessageContaining("no listing \"other\"");
  }

  @Test
  void aSortIsTheListingsOrItsReverse() {
    Sort byTime = Sort.by("updatedAt");

    assertThat(ids(news, PageRequest.of(1, 2, byTime))).containsExactly(3, 4);
    assertThat(ids(news, PageRequest.of(0, 1, byTime.descending()))).containsExactly(POSTS);
    assertThat(ids(news.reversed(), PageRequest.of(0, 1, byTime))).containsExactly(1);
    assertThat(ids(news.reversed(), PageRequest.of(0, 1))).containsExactly(1);
    assertThatThrownBy(() -> ids(news, PageRequest.of(0, 2, Sort.by("title"))))
        .hasMessageContaining("cannot be sorted by title: ASC: it is read by updated_at: DESC");
  }

  private static Page<Integer> ids(ListingReader listing, Pageable request) {
    return Paging.page(listing, request, Post.class).map(Post::id);
  }
}
