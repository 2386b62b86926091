package dev.prepage.plan.read;

import static org.assertj.core.api.Assertions.assertThat;

import dev.prepage.model.listing.Listing;
import dev.prepage.runs.Run;
import dev.prepage.runs.Workspace;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PartitionSorterTest {
  @TempDir Path folder;

  @Test
  void accountsForEveryEntryAndSortsThoseThatAreListed() {
    Workspace workspace = SmallBucket.tinyWorkspace(folder);

    ListingRuns read =
        SmallBucket.read(
            Listing.named("news").key("id").sort("n").where("n<9").groupBy("g").fields("n"),
            workspace,
            List.of(
                "{'id':'a','n':1,'g':'x'}",
                "{oops",
                "{'id':'b','n':9,'g':'x'}",
                "{'id':'c','n':2}",
                "{'id':'d','n':3,'g':'x'}"));

    assertThat(read.account())
        .returns(5L, ReadAccount::read)
        .returns(1L, ReadAccount::rejected)
        .returns(1L, ReadAccount::filtered)
        .returns(1L, ReadAccount::ungrouped);
    assertThat(read.account().firstRejects()).singleElement().returns(2L, Reject::position);
    assertThat(SmallBucket.items(read.runs(), workspace))
        .containsExactly(
            "{'key':'d','sort':3,'value':{'n':3}}", "{'key':'a','sort':1,'value':{'n':1}}");
  }

  @Test
  void beginsAnotherRunWithItsKeyFileWhenOneIsFull() {
    List<String> texts = IntStream.range(0, 50).mapToObj(n -> "{'id':" + n + ",'n':1}").toList();

    ListingRuns read =
        SmallBucket.read(
            Listing.named("news").key("id").sort("n"), SmallBucket.tinyWorkspace(folder), texts);

    assertThat(read.runs()).hasSizeGreaterThan(5).hasSameSizeAs(read.keyFiles());
    assertThat(read.runs().stream().mapToInt(Run::entries).sum()).isEqualTo(50);
  }
}
