package dev.prepage.plan.read;

import dev.prepage.model.listing.Listing;
import dev.prepage.runs.HashedFile;
import dev.prepage.runs.Run;
import dev.prepage.temp.TempFile;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * All that reading left for one listing, as the stages of planning hand it on.
 *
 * @param runs in input order
 * @param keyFiles the {@link KeyClaim}s of the runs, whose sources are the runs' numbers
 * @param files every file that was named here at some stage, by its name
 */
public record ListingRuns(
    Listing listing,
    ReadAccount account,
    List<Run> runs,
    List<HashedFile> keyFiles,
    KeyFacts facts,
    Map<String, TempFile> files)
    implements Serializable {
  public ListingRuns {
    var named = new HashMap<>(files);
    Stream.concat(runs.stream().flatMap(Run::files), keyFiles.stream().map(HashedFile::file))
        .forEach(file -> named.put(file.name(), file));
    files = named;
  }

  /** The partitions come in input order. */
  public static ListingRuns of(Listing listing, List<PartitionRuns> partitions) {
    return new ListingRuns(
        listing,
        ReadAccount.sum(partitions.stream().map(PartitionRuns::account)),
        partitions.stream().flatMap(partition -> partition.runs().stream()).toList(),
        partitions.stream().flatMap(partition -> partition.keyFiles().stream()).toList(),
        KeyFacts.NONE,
        Map.of());
  }

  public ListingRuns withRuns(List<Run> others) {
    return new ListingRuns(listing, account, others, keyFiles, facts, files);
  }

  public ListingRuns withKeyFiles(List<HashedFile> others) {
    return new ListingRuns(listing, account, runs, others, facts, files);
  }

  public ListingRuns withFacts(List<KeyFacts> parts) {
    return new ListingRuns(listing, account, runs, keyFiles, KeyFacts.sum(parts), files);
  }

  /** The files that have served their purpose. */
  public List<TempFile> spentFiles() {
    var spent = new HashMap<>(files);
    runs.stream().flatMap(Run::files).forEach(needed -> spent.remove(needed.name()));
    return List.copyOf(spent.values());
  }
}
