package dev.prepage.reader;

import static dev.prepage.reader.Posts.newest;
import static dev.prepage.reader.Posts.posts;
import static org.assertj.core.api.Assertions.assertThat;

import dev.prepage.model.order.Order;
import dev.prepage.reader.ReadException.Reason;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReverseReadingTest extends OneReader {
  @ParameterizedTest
  @CsvSource({"1, 4, ", "23, 4, ", "24, 4, ", "23, 50, ", "70, 4, alice", "70, 1, bob"})
  void equalsAListingThatWasBuiltTheOtherWayRound(int posts, int pageSize, String author) {
    String[] fields = author == null ? new String[0] : new String[] {"author"};
    List<String> group = author == null ? List.of() : List.of(author);
    var newest = newest("newest").pageSize(pageSize).groupBy(fields).index(true);
    var oldest = newest("oldest").pageSize(pageSize).groupBy(fields).index(true).order(Order.ASC);
    ListingReader reversed = build(posts(posts), newest).reversed().group(group);
    ListingReader expected = build(posts(posts), oldest).group(group);
    Page first = expected.page(1);

    for (int number = 1; number <= first.totalPages(); number++) {
      assertThat(withoutNames(reversed.page(number)))
          .isEqualTo(withoutNames(expected.page(number)));
    }
    assertThat(texts(reversed.stream().toList())).isEqualTo(texts(expected.stream().toList()));
    for (int offset = 0; offset < first.totalEntries(); offset++) {
      Slice slice = reversed.slice(offset, 5);
      Slice wanted = expected.slice(offset, 5);
      assertThat(contents(slice)).isEqualTo(contents(wanted));
      assertThat(slice.next().map(next -> contents(reversed.slice(next, 3))))
          .isEqualTo(wanted.next().map(next -> contents(expected.slice(next, 3))));
      assertThat(slice.previous().map(back -> contents(reversed.slice(back, 3))))
          .isEqualTo(wanted.previous().map(back -> contents(expected.slice(back, 3))));
      Entry entry = slice.entries().get(0);
      assertThat(reversed.pageAt(entry.sort().orElseThrow()).number())
          .isEqualTo(offset / pageSize + 1);
      assertThat(reversed.locate(entry.key().get(0)).orElseThrow().places())
          .isEqualTo(expected.locate(entry.key().get(0)).orElseThrow().places());
    }
    assertFails(Reason.PAST_THE_END, () -> reversed.page(first.totalPages() + 1));
    assertFails(Reason.PAST_THE_END, () -> reversed.page(Long.MAX_VALUE));
    assertFails(Reason.PAST_THE_END, () -> reversed.slice(first.totalEntries()));
  }

  @Test
  void aCursorKnowsItsDirectionAndOutlivesARebuild() {
    ListingReader news = build(posts(30), newest("news"));
    String upwards = news.reversed().slice(0, 10).next().orElseThrow();
    String downwards = news.slice(0, 10).next().orElseThrow();

    build(posts(40).subList(4, 40), newest("news"));

    assertThat(news.slice(upwards, 1).entries().get(0).key()).containsExactly("11");
    assertThat(news.reversed().slice(upwards, 1).offset()).isEqualTo(6);
    assertFails(Reason.BAD_CURSOR, () -> news.reversed().slice(downwards));
    assertThat(news.reversed().reversed().slice(downwards).offset()).isEqualTo(20);
  }

  @Test
  void anEmptyListingIsEmptyAndTheCacheKeepsTheDirectionsApart() {
    ListingReader empty = build(posts(3), newest("empty").where("author=nobody"), newest("three"));

    assertThat(empty.reversed().page(1)).hasToString(empty.page(1).toString());
    assertThat(empty.reversed().slice(0).entries()).isEmpty();
    try (PageReader caching = PageReader.builder().localCache(1 << 20).open(redis.uri())) {
      ListingReader three = caching.listing("three");
      assertThat(List.of(three, three.reversed(), three, three.reversed()))
          .map(listing -> listing.page(1).entries().get(0).key().get(0))
          .containsExactly("3", "1", "3", "1");
    }
  }

  private static String withoutNames(Page page) {
    return page.toString().replaceFirst("\"listing\":\"\\w+\",\"generation\":\"[^\"]+\"", "");
  }

  private static List<Object> contents(Slice slice) {
    return List.of(slice.offset(), slice.totalEntries(), texts(slice.entries()));
  }

  private static List<String> texts(List<Entry> entries) {
    return entries.stream().map(Entry::toString).toList();
  }
}
