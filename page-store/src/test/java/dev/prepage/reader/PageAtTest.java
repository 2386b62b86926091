package dev.prepage.reader;

import static dev.prepage.reader.Posts.newest;
import static org.assertj.core.api.Assertions.assertThat;

import dev.prepage.model.listing.Listing;
import dev.prepage.model.order.Order;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PageAtTest extends OneReader {
  /** Every six hours from the start of 30 December 2020 in Berlin. */
  @BeforeAll
  static void publish() {
    Instant start = Instant.parse("2020-12-29T23:00:00Z");
    List<String> lines =
        IntStream.range(0, 400)
            .mapToObj(
                id ->
                    "{\"id\":%s,\"updated_at\":\"%s\"}"
                        .formatted(id, start.plus(Duration.ofHours(6L * id))))
            .toList();
    ZoneId berlin = ZoneId.of("Europe/Berlin");
    build(
        lines,
        newest("newest").pageSize(1).zone(berlin),
        newest("oldest").pageSize(1).zone(berlin).order(Order.ASC));
  }

  @ParameterizedTest
  @CsvSource({
    "2021-01-05,           2021-01-04T23:00:00Z, 2021-01-05T17:00:00Z",
    "' 5 January 2021 ',   2021-01-04T23:00:00Z, 2021-01-05T17:00:00Z",
    "2021-03-28,           2021-03-27T23:00:00Z, 2021-03-28T17:00:00Z",
    "2021-02,              2021-01-31T23:00:00Z, 2021-02-28T17:00:00Z",
    "2020-W53,             2020-12-29T23:00:00Z, 2021-01-03T17:00:00Z",
    "2020,                 2020-12-29T23:00:00Z, 2020-12-31T17:00:00Z",
    "2021-01-05T00:00,     2021-01-04T23:00:00Z, 2021-01-04T23:00:00Z",
    "2021-01-05T00:00:00Z, 2021-01-05T05:00:00Z, 2021-01-04T23:00:00Z",
    "1999-01,              2020-12-29T23:00:00Z, 2020-12-29T23:00:00Z",
    "now,                  2021-04-08T17:00:00Z, 2021-04-08T17:00:00Z"
  })
  void aPeriodLandsOnItsFirstEntryInTheOrderOfReading(String at, String rising, String falling) {
    ListingReader newest = reader.listing("newest");
    ListingReader oldest = reader.listing("oldest");

    assertThat(List.of(oldest, newest.reversed(), newest, oldest.reversed()))
        .map(listing -> listing.pageAt(at).entries().get(0).sort().orElseThrow())
        .containsExactly(rising, rising, falling, falling);
  }

  @Test
  void refusesAPeriodThatNoCalendarHas() {
    for (String at : List.of("2021-13", "2021-W54", "2021-02-30", "")) {
      assertUsage("needs a time", () -> reader.listing("newest").pageAt(at));
    }
  }

  @Test
  void inReverseTiesLandOnTheirLastAndAYearIsNoPeriodAmongNumbers() {
    List<String> lines =
        IntStream.range(0, 9)
            .mapToObj(id -> "{\"id\":%s,\"n\":%s}".formatted(id, 2020 + id / 3))
            .toList();
    ListingReader numbers = build(lines, Listing.named("numbers").key("id").sort("n").pageSize(1));

    assertThat(numbers.pageAt("2021").entries().get(0).key()).containsExactly("3");
    assertThat(numbers.reversed().pageAt("2021").entries().get(0).key()).containsExactly("5");
  }
}
