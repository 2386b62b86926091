package dev.prepage.bench;

import dev.prepage.faults.Campaign;
import java.util.Locale;
import java.util.logging.LogManager;

/**
 * Injects faults into builds while readers check whole listings. FAULT_SEED sets the order, and
 * {@code --only compact} the listing that suffers.
 */
final class FaultsScenario implements Scenario {
  @Override
  public void run(Bench bench) throws Exception {
    LogManager.getLogManager().reset(); // Lettuce would log every reconnection.
    long seed = Long.parseLong(System.getenv().getOrDefault("FAULT_SEED", "1"));
    Campaign campaign = Campaign.run((int) bench.size(200), seed, bench::wants, bench.scratch());

    var kinds = new Table("Fault, with seed " + seed, "Injected");
    campaign
        .injected()
        .forEach(
            (kind, count) -> kinds.row(kind.toLowerCase(Locale.ROOT).replace('_', ' '), count));
    var totals = new Table("Result", "Count");
    totals.row("Faults", campaign.injected().values().stream().mapToInt(count -> count).sum());
    totals.row("Whole listings walked", campaign.walks());
    totals.row("Torn reads", campaign.tornReads().size());
    totals.row("Leaked keys and temp folders", campaign.leaks().size());
    if (!campaign.tornReads().isEmpty() || !campaign.leaks().isEmpty()) {
      throw new AssertionError("torn: " + campaign.tornReads() + ", leaked: " + campaign.leaks());
    }
  }

  @Override
  public boolean onlyByName() {
    return true;
  }
}
