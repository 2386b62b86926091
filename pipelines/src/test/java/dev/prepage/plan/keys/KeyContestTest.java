package dev.prepage.plan.keys;

import static org.assertj.core.api.Assertions.assertThat;

import dev.prepage.model.listing.Listing;
import dev.prepage.plan.read.ListingRuns;
import dev.prepage.plan.read.SmallBucket;
import dev.prepage.runs.HashShare;
import dev.prepage.runs.Run;
import dev.prepage.runs.RunMerge;
import dev.prepage.runs.Workspace;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KeyContestTest {
  @TempDir Path folder;
  private Workspace workspace;

  @BeforeEach
  void makeWorkspace() {
    workspace = SmallBucket.tinyWorkspace(folder);
  }

  @Test
  void theLastEntryOfEachKeyStaysWhateverRunItIsIn() {
    List<String> texts =
        IntStream.range(0, 90).mapToObj(n -> "{'id':" + n % 3 + ",'n':" + n + "}").toList();

    ListingRuns resolved = resolve(news(), texts);

    assertThat(resolved.account().duplicates()).isEqualTo(87);
    List<String> expected = List.of(item("2", 89), item("1", 88), item("0", 87));
    assertThat(SmallBucket.items(resolved.runs(), workspace)).isEqualTo(expected);
    Run merged = RunMerge.toOneRun(workspace, resolved.runs());
    assertThat(merged.mask()).isNull();
    assertThat(SmallBucket.items(List.of(merged), workspace)).isEqualTo(expected);
  }

  @Test
  void theGreatestRankStays() {
    ListingRuns resolved =
        resolve(
            news().latestBy("v"),
            List.of(
                "{'id':'a','n':1,'v':7}", "{'id':'a','n':2,'v':100}", "{'id':'a','n':3,'v':9}"));

    assertThat(SmallBucket.items(resolved.runs(), workspace)).containsExactly(item("a", 2));
  }

  @Test
  void aFilteredEntryHidesAnOlderOneAndALoserCountsOnlyAsADuplicate() {
    ListingRuns resolved =
        resolve(
            news().where("n<5"),
            List.of(
                "{'id':'a','n':1}", "{'id':'b','n':8}", "{'id':'a','n':9}", "{'id':'b','n':2}"));

    assertThat(SmallBucket.items(resolved.runs(), workspace)).containsExactly(item("b", 2));
    assertThat(resolved.account().duplicates()).isEqualTo(2);
    assertThat(resolved.account().filtered()).isEqualTo(1);
  }

  private ListingRuns resolve(Listing.Builder listing, List<String> texts) {
    ListingRuns read = SmallBucket.read(listing, workspace, texts);
    Map<Integer, List<int[]>> losers = new TreeMap<>();
    for (HashShare share : HashShare.split(read.keyFiles(), Long.MAX_VALUE, workspace.sizes())) {
      KeyContest.findLosers(
          share,
          workspace,
          amount -> {},
          (run, batch) -> losers.computeIfAbsent(run, unused -> new ArrayList<>()).add(batch));
    }
    var masks = new ArrayList<RunMask>();
    losers.forEach((run, batches) -> masks.add(RunMask.write(run, batches, workspace.temp())));
    return RunMask.attach(read, masks);
  }

  private static Listing.Builder news() {
    return Listing.named("news").key("id").sort("n").fields("n");
  }

  private static String item(String key, int n) {
    return "{'key':'" + key + "','sort':" + n + ",'value':{'n':" + n + "}}";
  }
}
