package dev.prepage.plan.ranges;

import static org.assertj.core.api.Assertions.assertThat;

import dev.prepage.model.Bytes;
import dev.prepage.model.listing.Listing;
import dev.prepage.model.order.Order;
import dev.prepage.model.page.GroupTotal;
import dev.prepage.model.page.Item;
import dev.prepage.plan.read.SmallBucket;
import dev.prepage.runs.Workspace;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PlanTest {
  @TempDir Path folder;
  private Workspace workspace;

  @BeforeEach
  void makeWorkspace() {
    workspace = SmallBucket.tinyWorkspace(folder);
  }

  @Test
  void equalSortValuesSpreadOverTheRanges() {
    Plan plan = SmallPlan.of(news(), workspace, entries(100, n -> "'n':5"));

    assertThat(plan.rangeCount()).isGreaterThan(10);
    assertThat(plan.kept().rows()).isEqualTo(100);
    assertThat(plan.pages()).isEqualTo(15);
  }

  @Test
  void everyPageIsWalkedOnceAndWholeThoughItCrossesRanges() {
    Plan plan = SmallPlan.of(news(), workspace, entries(23, n -> "'n':" + n * 5 % 23));

    assertThat(plan.rangeCount()).isGreaterThan(4);
    assertThat(pages(plan))
        .containsExactly(
            "[] 1: 0 1 2 3 4 5 6",
            "[] 2: 7 8 9 10 11 12 13",
            "[] 3: 14 15 16 17 18 19 20",
            "[] 4: 21 22");
  }

  @Test
  void groupsAreTotalledWhetherTheyLieInsideARangeOrSpanSeveral() {
    IntFunction<String> group = n -> n % 2 == 0 ? "big" : "small" + (100 + n);
    Plan plan =
        SmallPlan.of(
            news().groupBy("g"),
            workspace,
            entries(200, n -> "'n':1,'g':'" + group.apply(n) + "'"));

    assertThat(plan.groups()).isEqualTo(101);
    assertThat(plan.pages()).isEqualTo(15 + 100);
    assertThat(plan.directory(workspace.temp()))
        .hasSize(101)
        .startsWith(new GroupTotal(List.of("big"), 100), new GroupTotal(List.of("small101"), 1));
  }

  @Test
  void aLimitEndsTheWalkOfEachGroup() {
    Plan plan =
        SmallPlan.of(
            news().groupBy("g").limit(2),
            workspace,
            entries(40, n -> "'n':" + n + ",'g':" + n % 2));

    assertThat(pages(plan)).containsExactly("[0] 1: 0 2", "[1] 1: 1 3");
  }

  @Test
  void anEmptyListingHasOnePageUnlessItIsGrouped() {
    assertThat(SmallPlan.of(news(), workspace, List.of()).pages()).isEqualTo(1);
    assertThat(SmallPlan.of(news().groupBy("g"), workspace, List.of()).pages()).isZero();
  }

  /** Each page as its group, its number and its sort values. */
  private List<String> pages(Plan plan) {
    var pages = new ArrayList<String>();
    for (PlannedRange range : plan.ranges()) {
      for (PageWalk walk = PageWalk.ofRowsAndItems(range, workspace); walk.nextPage(); ) {
        var page = new StringBuilder(walk.group() + " " + walk.pageNumber() + ":");
        for (int i = 0; i < walk.entries(); i++) {
          var item = new Bytes();
          walk.row(i).appendItem(item);
          page.append(' ')
              .append(new Item(item.array(), 0, item.length()).sortValues().get(0).text());
        }
        pages.add(page.toString());
      }
    }
    return pages;
  }

  private static Listing.Builder news() {
    return Listing.named("news").key("id").sort("n").order(Order.ASC).pageSize(7);
  }

  private static List<String> entries(int count, IntFunction<String> members) {
    return IntStream.range(0, count)
        .mapToObj(n -> "{'id':" + n + "," + members.apply(n) + "}")
        .toList();
  }
}
