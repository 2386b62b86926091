package dev.prepage.model.listing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.prepage.model.PrepageException;
import dev.prepage.model.order.Order;
import dev.prepage.model.order.SortKind;
import java.nio.file.Path;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

class ListingTest {
  @Test
  void hasTheDocumentedDefaults() {
    Listing listing = Listing.named("news").build();

    assertThat(listing.pageSize()).isEqualTo(20);
    assertThat(listing.order()).isEqualTo(Order.DESC);
    assertThat(listing.zone()).isEqualTo(ZoneOffset.UTC);
    assertThat(listing.keep()).isEqualTo(1);
    assertThat(listing.limit()).isEmpty();
    assertThat(listing.maxRejects().allows(1, 1_000_000)).isFalse();
    assertThat(listing.allowsEmpty() || listing.allowsShrink() || listing.indexed()).isFalse();
  }

  @Test
  void refusesABadValueWhenItIsSet() {
    Map<String, Consumer<Listing.Builder>> mistakes =
        Map.of(
            "--page-size", b -> b.pageSize(0),
            "--limit", b -> b.limit(0),
            "--keep", b -> b.keep(-1),
            "--max-rejects", b -> b.maxRejects("101%"),
            "--where", b -> b.where("status"),
            "twice", b -> b.sort("a:asc:desc"),
            "--fields", b -> b.fields("@key"),
            "--key", b -> b.key("@key"),
            "--sort-as", b -> b.sortAs(SortKind.KEY),
            "is not a field", b -> b.groupBy(":day"));
    mistakes.forEach(
        (named, mistake) ->
            assertThatThrownBy(() -> mistake.accept(Listing.named("news")))
                .isInstanceOfSatisfying(
                    PrepageException.class,
                    e -> assertThat(e.kind()).isEqualTo(PrepageException.Kind.USAGE))
                .hasMessageContaining(named));
  }

  @Test
  void theFingerprintFollowsWhatShapesPages() {
    List<UnaryOperator<Listing.Builder>> changes =
        List.of(
            b -> b,
            b -> b.sort("a"),
            b -> b.order(Order.ASC),
            b -> b.sortAs(SortKind.TEXT),
            b -> b.timeFormat("epoch-s"),
            b -> b.zone(ZoneId.of("Asia/Tokyo")),
            b -> b.pageSize(5),
            b -> b.key("a"),
            b -> b.key("a", "b"),
            b -> b.key("a,b"),
            b -> b.latestBy("a"),
            b -> b.groupBy("a"),
            b -> b.groupBy("a:day"),
            b -> b.where("a=1"),
            b -> b.where("a<1"),
            b -> b.where("a = \"1\""),
            b -> b.require("a"),
            b -> b.sort("a?:natural:asc", "b\\,\\:asc"),
            b -> b.fields("a"),
            b -> b.limit(5),
            b -> b.index(true));
    Listing lenient =
        Listing.named("news")
            .keep(3)
            .allowEmpty(true)
            .allowShrink(true)
            .maxRejects("5")
            .rejects(Path.of("x"))
            .build();

    assertThat(
            changes.stream()
                .map(change -> ListingDocument.write(change.apply(Listing.named("news")).build())))
        .doesNotHaveDuplicates()
        .startsWith(ListingDocument.write(lenient));
    for (var change : changes) {
      String document = ListingDocument.write(change.apply(Listing.named("news")).build());
      assertThat(ListingDocument.write(ListingDocument.read(document.getBytes(UTF_8)).build()))
          .isEqualTo(document);
    }
  }

  @Test
  void allowsRejectsByCountOrByShare() {
    RejectAllowance two = RejectAllowance.parse("2");
    RejectAllowance share = RejectAllowance.parse("0.1%");

    assertThat(List.of(two.allows(2, 2), two.allows(3, 1_000))).containsExactly(true, false);
    assertThat(List.of(share.allows(1, 1_000), share.allows(1, 999))).containsExactly(true, false);
    assertThat(List.of(two.exceededWhateverFollows(2), two.exceededWhateverFollows(3)))
        .containsExactly(false, true);
    assertThat(share.exceededWhateverFollows(1_000_000)).isFalse();
    assertThat(RejectAllowance.parse("0%").exceededWhateverFollows(1)).isTrue();
    assertThat(share).hasToString("0.1%");
  }
}
