package dev.prepage.model.entry;

import static dev.prepage.model.entry.Shaping.sortedBy;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.ZoneOffset.UTC;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.dynatrace.hash4j.hashing.Hashing;
import dev.prepage.model.PrepageException;
import dev.prepage.model.listing.Listing;
import dev.prepage.model.order.Order;
import dev.prepage.model.order.Ordering;
import dev.prepage.model.order.SortKind;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Order keys against plain comparators, and against what a reader works out from the page. */
class OrderPropertyTest {
  private static final Comparator<String> AS_UTF8 =
      Comparator.comparing(text -> text.getBytes(UTF_8), Arrays::compareUnsigned);

  private final Random random = new Random(1);

  @SuppressWarnings("ArrayRecordComponent")
  private record Shaped(
      String sort, String first, String second, String json, byte[] order, String item) {}

  @ParameterizedTest
  @EnumSource(Order.class)
  void timesCompareAsInstants(Order order) throws Exception {
    check(
        SortKind.TIME,
        order,
        this::time,
        Comparator.comparing(text -> ZonedDateTime.parse(text).toInstant()));
  }

  @ParameterizedTest
  @EnumSource(Order.class)
  void numbersCompareExactly(Order order) throws Exception {
    check(SortKind.NUMBER, order, this::number, Comparator.comparing(BigDecimal::new));
  }

  @ParameterizedTest
  @EnumSource(Order.class)
  void textComparesAsUtf8(Order order) throws Exception {
    check(SortKind.TEXT, order, () -> text() + text(), AS_UTF8);
  }

  @ParameterizedTest
  @EnumSource(Order.class)
  void aCompositeKeySortsPartByPart(Order order) throws Exception {
    Shaping shaping = new Shaping(sortedBy("@key").key("a", "b").order(order));
    List<Shaped> entries = shape(shaping, this::text, Ordering.by("s", SortKind.KEY, order, UTC));
    Comparator<Shaped> byKey =
        Comparator.comparing(Shaped::first, AS_UTF8).thenComparing(Shaped::second, AS_UTF8);

    assertThat(shaping.verdictOn()).isEqualTo(SortKind.KEY);
    assertOrderedBy(entries, order == Order.ASC ? byKey : byKey.reversed());
  }

  @Test
  void equalValuesWhoseSortIsSpelledDifferentlyHaveDifferentPlaces() throws Exception {
    Shaping shaping = new Shaping(sortedBy("n").fields("a"));

    assertThat(shaping.shape("{'n':1,'a':1}").order().toArray())
        .isEqualTo(shaping.shape("{'a': 1, 'n':1}").order().toArray())
        .isNotEqualTo(shaping.shape("{'n':1.0,'a':1}").order().toArray());
  }

  @Test
  void aBoundOfTheWrongKindIsAUsageError() {
    assertThatThrownBy(() -> Ordering.by("s", SortKind.TIME, Order.DESC, UTC).boundOf("03/04/2021"))
        .isInstanceOf(PrepageException.class)
        .hasMessageContaining("needs a time such as 2021-03-04");
    assertThatThrownBy(
            () -> Ordering.by("s", SortKind.NUMBER, Order.DESC, UTC).boundOf("2021-03-04"))
        .hasMessageContaining("needs a number");
  }

  @Test
  void aBoundWithoutAnOffsetIsInTheListingsZone() {
    Ordering ordering = Ordering.by("s", SortKind.TIME, Order.DESC, ZoneOffset.ofHours(9));

    assertThat(ordering.boundOf("2021-03-04")).isEqualTo(ordering.boundOf("2021-03-03T15:00:00Z"));
  }

  private void check(
      SortKind kind, Order order, Supplier<String> values, Comparator<String> ascending)
      throws Exception {
    Ordering ordering = Ordering.by("s", kind, order, UTC);
    Comparator<String> directed =
        Comparator.nullsLast(order == Order.ASC ? ascending : ascending.reversed());
    Comparator<Shaped> bySort =
        Comparator.comparing(entry -> entry.sort().isEmpty() ? null : entry.sort(), directed);
    Supplier<String> sometimesEmpty = () -> random.nextInt(20) == 0 ? "" : values.get();
    Listing.Builder listing = sortedBy("s").sortAs(kind).order(order);

    List<Shaped> keyless = shape(new Shaping(listing), sometimesEmpty, ordering);
    assertOrderedBy(
        keyless,
        bySort.thenComparing(
            entry -> Hashing.xxh3_64().hashBytesToLong(Shaping.json(entry.json())),
            Long::compareUnsigned));

    List<Shaped> keyed = shape(new Shaping(listing.key("a", "b")), sometimesEmpty, ordering);
    assertOrderedBy(
        keyed, bySort.thenComparing(Shaped::first, AS_UTF8).thenComparing(Shaped::second, AS_UTF8));

    for (Shaped entry : keyed) {
      String at = values.get();
      if (!at.isEmpty()) {
        boolean before = !entry.sort().isEmpty() && directed.compare(entry.sort(), at) < 0;
        assertThat(Arrays.compareUnsigned(entry.order(), ordering.boundOf(at)) < 0)
            .as("%s, at %s", entry.item(), at)
            .isEqualTo(before);
      }
    }
  }

  private List<Shaped> shape(Shaping shaping, Supplier<String> values, Ordering ordering)
      throws Exception {
    List<Shaped> entries = new ArrayList<>();
    for (int i = 0; i < 3_000; i++) {
      String sort = values.get();
      String first = text();
      String second = text();
      String json =
          "{'s':" + quoted(sort) + ",'a':" + quoted(first) + ",'b':" + quoted(second) + "}";
      ShapedEntry entry = shaping.shape(json);
      byte[] page = ("[" + entry.item() + "]").getBytes(UTF_8);
      assertThat(ordering.keyOf(page, 1, page.length - 2))
          .as(json)
          .isEqualTo(entry.order().toArray());
      entries.add(
          new Shaped(sort, first, second, json, entry.order().toArray(), entry.item().toString()));
    }
    return entries;
  }

  private static void assertOrderedBy(List<Shaped> entries, Comparator<Shaped> expected) {
    entries.sort(Comparator.comparing(Shaped::order, Arrays::compareUnsigned));
    for (int i = 1; i < entries.size(); i++) {
      Shaped earlier = entries.get(i - 1);
      Shaped later = entries.get(i);
      int mismatch = Arrays.mismatch(earlier.order(), later.order());
      assertThat(Integer.signum(expected.compare(earlier, later)))
          .as("%s, %s", earlier.item(), later.item())
          .isEqualTo(mismatch < 0 ? 0 : -1);
      assertThat(mismatch).as("no key is the start of another").isLessThan(earlier.order().length);
    }
  }

  private String time() {
    long second =
        pick(0L, 1L << 32, 1_614_834_367L, -70_000_000_000L, 300_000_000_000L)
            + random.nextInt(-2, 3);
    Instant instant = Instant.ofEpochSecond(second, pick(0, 1, 2, 500_000_000, 999_999_999));
    return instant.atOffset(ZoneOffset.ofHours(random.nextInt(-1, 2))).toString();
  }

  private String number() {
    return pick("", "", "-", "+")
        + pick(
            "0",
            "1",
            "10",
            "007",
            "99",
            "101",
            "9007199254740992",
            "9007199254740993",
            "" + random.nextInt(2_000))
        + pick("", "", ".", ".0", ".01", ".10", ".000001")
        + pick(
            "",
            "",
            "",
            "e1",
            "E-2",
            "e" + random.nextInt(-45, 45),
            "e400",
            "e-400",
            "e+999999999",
            "e-999999999");
  }

  /** U+FFFD and the emoji are in one order in UTF-8, and in the other in UTF-16. */
  private String text() {
    return pick("", "a", "ab", "\0", "\"", "\\", "\uFFFD", "😀") + pick("", "", "a", "\0", "é");
  }

  private static String quoted(String text) {
    return "'" + text.replace("\\", "\\\\").replace("\"", "\\\"").replace("\0", "\\u0000") + "'";
  }

  @SafeVarargs
  private <T> T pick(T... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
