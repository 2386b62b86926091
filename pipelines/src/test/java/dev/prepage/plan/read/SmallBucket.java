package dev.prepage.plan.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.prepage.model.Bytes;
import dev.prepage.model.EntryTraits;
import dev.prepage.model.entry.EntryRules;
import dev.prepage.model.listing.Listing;
import dev.prepage.runs.Run;
import dev.prepage.runs.RunMerge;
import dev.prepage.runs.RunSlice;
import dev.prepage.runs.Sizes;
import dev.prepage.runs.Workspace;
import dev.prepage.temp.TempStore;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** Reads a few entries into runs, with neither Beam nor Redis, for the tests of each stage. */
public final class SmallBucket {
  private SmallBucket() {}

  /** So small that every few entries make a run, a range and a shard. */
  public static Workspace tinyWorkspace(Path folder) {
    return new Workspace(TempStore.at(folder.toString()), new Sizes(600, 60, 100, 64, 128));
  }

  /** The texts may have single quotes in place of double ones. */
  public static ListingRuns read(Listing.Builder options, Workspace workspace, List<String> texts) {
    Listing listing = options.build();
    var rules = new EntryRules(listing, EntryTraits.VALUES_ONLY, Instant.EPOCH);
    var job = new ReadJob(List.of(rules), workspace, 1);
    var sorter = new PartitionSorter(job, 0, PartitionSorter.buildersFor(job), amount -> {});
    for (int i = 0; i < texts.size(); i++) {
      byte[] json = texts.get(i).replace('\'', '"').getBytes(UTF_8);
      sorter.record(json, 0, json.length, i + 1);
    }
    var partitions = new ArrayList<PartitionRuns>();
    sorter.finish((task, runs) -> partitions.add(runs));
    return ListingRuns.of(listing, partitions);
  }

  /** The items of the runs' rows, in order, with single quotes. */
  public static List<String> items(List<Run> runs, Workspace workspace) {
    var items = new ArrayList<String>();
    List<RunSlice> whole = runs.stream().map(Run::whole).toList();
    for (RunMerge merge = RunMerge.ofRowsAndItems(workspace, whole);
        merge.hasRow();
        merge.advance()) {
      var item = new Bytes();
      merge.first().appendItem(item);
      items.add(item.toString().replace('"', '\''));
    }
    return items;
  }
}
