package dev.prepage.plan.limit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.prepage.model.listing.Listing;
import dev.prepage.plan.ranges.Plan;
import dev.prepage.plan.ranges.PlannedRange;
import dev.prepage.plan.ranges.SmallPlan;
import dev.prepage.plan.read.SmallBucket;
import dev.prepage.runs.RowTotals;
import dev.prepage.runs.Workspace;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KeptRowsTest {
  @Test
  void anEntryThatAnyGroupKeepsCountsOnce(@TempDir Path folder) {
    Workspace workspace = SmallBucket.tinyWorkspace(folder);
    Plan plan =
        SmallPlan.of(
            Listing.named("news").key("id").sort("n").groupBy("g").limit(2),
            workspace,
            List.of(
                "{'id':'in both','n':5,'g':['x','y']}",
                "{'id':'in x','n':4,'g':['x']}",
                "{'id':'only in y','n':3,'g':['x','y']}",
                "{'id':'cut','n':2,'g':['x','y']}",
                "{'id':'last in z','n':null,'g':['z']}"));

    Map<Integer, List<KeptRows>> byRun = new HashMap<>();
    for (PlannedRange range : plan.ranges()) {
      KeptRows.find(
          range,
          workspace,
          (run, rows) -> byRun.computeIfAbsent(run, unused -> new ArrayList<>()).add(rows));
    }
    Plan cut = plan.cutTo(RowTotals.sum(byRun.values().stream().map(KeptRows::count)));

    assertThat(cut.kept())
        .returns(5L, RowTotals::rows)
        .returns(4L, RowTotals::entries)
        .returns(1L, RowTotals::withoutSortValue);
    assertThat(cut.overLimit()).isEqualTo(1);
  }
}
