package dev.prepage.runs;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MergeGroupsTest {
  @Test
  void mergesNothingUpToTheLimitAndLittleJustAbove() {
    assertThat(MergeGroups.of(files(128), 128)).isEmpty();
    assertThat(MergeGroups.of(files(130), 128)).containsExactly(files(3));
  }

  @Test
  void leavesFewEnoughFilesInOrderAndNeverReadsMoreSideBySide() {
    for (int most : List.of(2, 3, 16, 128)) {
      for (int count :
          List.of(0, 1, most + 1, 2 * most - 1, most * most, most * most + 1, 20_000)) {
        List<List<Integer>> files = files(count);
        Function<List<List<Integer>>, List<Integer>> merge =
            inputs -> {
              assertThat(inputs.size()).isBetween(2, most);
              return inputs.stream().flatMap(List::stream).toList();
            };

        List<List<Integer>> merged =
            MergeGroups.of(files, most).stream()
                .map(group -> MergeGroups.mergeAll(group, most, merge))
                .toList();
        List<List<Integer>> left = MergeGroups.after(files, most, merged);

        assertThat(left).hasSize(Math.min(count, most));
        assertThat(left.stream().flatMap(List::stream).toList())
            .isEqualTo(IntStream.range(0, count).boxed().toList());
      }
    }
  }

  private static List<List<Integer>> files(int count) {
    return IntStream.range(0, count).mapToObj(List::of).toList();
  }
}
