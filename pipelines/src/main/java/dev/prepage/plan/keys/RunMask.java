package dev.prepage.plan.keys;

import dev.prepage.plan.read.KeyClaim;
import dev.prepage.plan.read.ListingRuns;
import dev.prepage.plan.read.ReadAccount;
import dev.prepage.runs.TaggedEntries;
import dev.prepage.temp.TempFile;
import dev.prepage.temp.TempOutput;
import dev.prepage.temp.TempStore;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/** The entries of one run that lost their keys to others, and how many of them were what. */
record RunMask(int run, TempFile file, long all, long filtered, long ungrouped)
    implements Serializable {
  static RunMask write(int run, List<int[]> batches, TempStore temp) {
    var losers = new TaggedEntries.Union();
    batches.forEach(losers::add);
    byte[] bits = losers.entries().toByteArray();
    return new RunMask(
        run,
        TempOutput.write(temp, "mask", bits, bits.length),
        losers.entries().cardinality(),
        losers.withTag(KeyClaim.FILTERED),
        losers.withTag(KeyClaim.UNGROUPED));
  }

  /**
   * The listing with its runs masked, and each loser counted as a duplicate and as nothing else.
   */
  static ListingRuns attach(ListingRuns listing, List<RunMask> masks) {
    var runs = new ArrayList<>(listing.runs());
    masks.forEach(mask -> runs.set(mask.run, runs.get(mask.run).masked(mask.file)));
    ReadAccount account =
        listing
            .account()
            .withDuplicates(
                masks.stream().mapToLong(RunMask::all).sum(),
                masks.stream().mapToLong(RunMask::filtered).sum(),
                masks.stream().mapToLong(RunMask::ungrouped).sum());
    return new ListingRuns(
        listing.listing(), account, runs, List.of(), listing.facts(), listing.files());
  }
}
