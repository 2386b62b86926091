package dev.prepage.model.entry;

import static dev.prepage.model.entry.Shaping.sortedBy;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.prepage.model.Limits;
import dev.prepage.model.entry.ShapedEntry.Standing;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class GrouperTest {
  private final Shaping byTwo = new Shaping(sortedBy("s?").groupBy("a", "b"));

  @Test
  void aListingWithoutGroupsHasOneThatIsEmpty() throws Exception {
    assertThat(new Shaping(sortedBy("s?")).groups("{}")).containsExactly(List.of());
  }

  @Test
  void anEntryIsOnceInEachCombination() throws Exception {
    assertThat(byTwo.groups("{'a':['x','\\u0078',null,''],'b':[1,'1',true]}"))
        .containsExactlyInAnyOrder(
            List.of("x", "1"), List.of("", "1"), List.of("x", "true"), List.of("", "true"));
  }

  @Test
  void exportersArraysAreArrays() throws Exception {
    assertThat(
            byTwo.groups(
                "{'a':{'L':[{'S':'x'},{'N':'2'}]},'b':{'arrayValue':{'values':[{'stringValue':'y'}]}}}"))
        .containsExactlyInAnyOrder(List.of("x", "y"), List.of("2", "y"));
  }

  @Test
  void anEntryThatLacksAValueIsInNoGroup() throws Exception {
    for (String value :
        List.of(
            "{'a':1}",
            "{'a':1,'b':null}",
            "{'a':[],'b':1,'s':[1]}",
            "{'a':1,'b':{'arrayValue':{}}}")) {
      assertThat(byTwo.shape(value).standing()).as(value).isEqualTo(Standing.UNGROUPED);
    }
  }

  @Test
  void periodsAreInTheZone() throws Exception {
    Shaping shaping =
        new Shaping(
            sortedBy("t").groupBy("t:day", "t:month", "t:year").zone(ZoneId.of("Asia/Tokyo")));

    assertThat(shaping.groups("{'t':'2020-12-31T15:00:00Z'}"))
        .containsExactly(List.of("2021-01-01", "2021-01", "2021"));
    assertThat(shaping.groups("{'t':'2020-12-31 23:59'}"))
        .containsExactly(List.of("2020-12-31", "2020-12", "2020"));
    assertThat(shaping.groups("{'t':'-0043-03-15'}"))
        .containsExactly(List.of("-0043-03-15", "-0043-03", "-0043"));
    assertThat(shaping.groups("{'t':''}")).isEmpty();
    assertThatThrownBy(() -> shaping.groups("{'t':1614834367}"))
        .hasMessageContaining("--time-format epoch-s");
  }

  @Test
  void theLimitCountsDistinctGroups() throws Exception {
    String most = "{'a':" + numbers(5_000, Limits.GROUPS_PER_ENTRY) + ",'b':1}";

    assertThat(byTwo.groups(most)).hasSize(Limits.GROUPS_PER_ENTRY).doesNotHaveDuplicates();
    assertThatThrownBy(() -> byTwo.groups("{'a':" + numbers(5_000, 5_000) + ",'b':1}"))
        .hasMessageContaining("more groups than the limit");
    assertThatThrownBy(
            () -> byTwo.groups("{'a':" + numbers(40, 40) + ",'b':" + numbers(40, 40) + "}"))
        .hasMessageContaining("more groups than the limit");
    assertThat(byTwo.groups(most)).hasSize(Limits.GROUPS_PER_ENTRY);
  }

  @Test
  void rejectsWhatCannotNameAGroup() {
    String half = "x".repeat(Limits.KEY_BYTES / 2 + 1);

    assertThatThrownBy(() -> byTwo.groups("{'a':[{'id':1}],'b':1}"))
        .hasMessageContaining("the --group-by field a is {\"id\":1}");
    assertThatThrownBy(() -> byTwo.groups("{'a':'" + half + "','b':'" + half + "'}"))
        .hasMessageContaining("group is longer than the limit");
  }

  private static String numbers(int count, int distinct) {
    return IntStream.range(0, count)
        .mapToObj(i -> "" + i % distinct)
        .collect(joining(",", "[", "]"));
  }
}
