package dev.prepage.reader;

import static org.assertj.core.api.Assertions.assertThat;

import dev.prepage.model.listing.Listing;
import dev.prepage.reader.ReadException.Reason;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class GroupSearchTest extends OneReader {
  private static final List<String> TAGS = List.of("an", "ann", "anna", "anné", "ano", "😀");
  private static final List<String> PARTS =
      IntStream.range(0, 230).mapToObj(String::valueOf).sorted().toList();

  private static ListingReader tagged;

  @BeforeAll
  static void publish() {
    var lines = new ArrayList<String>();
    for (String tag : TAGS) {
      for (String part : PARTS) {
        lines.add("{\"id\":%s,\"tag\":\"%s\",\"part\":\"%s\"}".formatted(lines.size(), tag, part));
      }
    }
    tagged = build(lines, Listing.named("tagged").key("id").sort("id").groupBy("tag", "part"));
  }

  @Test
  void listsTheGroupsWithAFirstValue() {
    assertThat(all(tagged.group("ann"), ""))
        .isEqualTo(PARTS.stream().map(part -> List.of("ann", part)).toList());
    assertThat(all(tagged.group("ann", "22"), "")).containsExactly(List.of("ann", "22"));
    assertThat(all(tagged.group("a"), "")).isEmpty();
    assertFails(Reason.PAST_THE_END, () -> tagged.group("ann").groups(4));
  }

  @Test
  void listsTheGroupsWhoseNextValueBeginsWithAText() {
    List<List<String>> everything = all(tagged, "");
    for (String start : List.of("a", "ann", "anné", "😀", "b", "Ann", "\0")) {
      assertThat(all(tagged, start))
          .isEqualTo(everything.stream().filter(group -> group.get(0).startsWith(start)).toList());
    }
    assertThat(everything).hasSize(6 * 230);
    assertThat(all(tagged.group("ano"), "22")).hasSize(11).allMatch(group -> group.contains("ano"));
  }

  @Test
  void listsThemInReverseWithFullPages() {
    assertThat(all(tagged.reversed(), "ann")).isEqualTo(Reversal.of(all(tagged, "ann")));
    assertThat(tagged.reversed().group("ann").groups(1).groups()).hasSize(100);
  }

  @Test
  void refusesMoreValuesThanThereAreFields() {
    assertUsage("grouped by tag, part", () -> tagged.group("a", "b", "c").groups(1));
    assertUsage("grouped by tag, part", () -> tagged.group("a", "b").groups(1, "c"));
  }

  private static List<List<String>> all(ListingReader listing, String startsWith) {
    GroupPage first = listing.groups(1, startsWith);
    var groups = new ArrayList<List<String>>();
    for (int number = 1; number <= first.totalPages(); number++) {
      listing.groups(number, startsWith).groups().forEach(group -> groups.add(group.values()));
    }
    assertThat(groups).hasSize((int) first.totalGroups());
    return groups;
  }
}
