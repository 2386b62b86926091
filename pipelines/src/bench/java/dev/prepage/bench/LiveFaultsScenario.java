package dev.prepage.bench;

import dev.prepage.live.LiveCampaign;
import java.util.List;
import java.util.logging.LogManager;

/** Injects faults while four writers and a follower change a listing. FAULT_SEED sets the order. */
final class LiveFaultsScenario implements Scenario {
  @Override
  public void run(Bench bench) throws Exception {
    LogManager.getLogManager().reset(); // Lettuce would log every reconnection.
    long seed = Long.parseLong(System.getenv().getOrDefault("FAULT_SEED", "1"));
    var campaign = new LiveCampaign(seed, bench.scratch());
    campaign.onServer((int) bench.size(80));
    campaign.onCluster((int) bench.size(24));

    var kinds = new Table("Fault, with seed " + seed, "Injected");
    campaign.injected().forEach((kind, count) -> kinds.row(kind, count));
    var totals = new Table("Result", "Count");
    totals.row("Changes acknowledged", campaign.changes());
    totals.row("Whole listings walked", campaign.walks());
    for (String kind : List.of("lost", "seen again", "torn", "leaked")) {
      totals.row(kind, campaign.wrong().stream().filter(what -> what.startsWith(kind)).count());
    }
    if (!campaign.wrong().isEmpty()) {
      throw new AssertionError(campaign.wrong().stream().limit(20).toList());
    }
  }

  @Override
  public boolean onlyByName() {
    return true;
  }
}
