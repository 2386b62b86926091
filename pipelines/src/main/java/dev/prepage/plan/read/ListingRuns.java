package dev.prepage.plan.read;

import dev.prepage.model.listing.Listing;
import dev.prepage.runs.HashedFile;
import dev.prepage.runs.Run;
import dev.prepage.temp.TempFile;
import java.io.Serializable;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * All that reading left for one listing, as the stages of planning hand it on.
 *
 * @param runs in input order
 * @param keyFiles the {@link KeyClaim}s of the runs, whose sources are the runs' numbers
 * @param files every file that was named here at some stage
 */
public record ListingRuns(
    Listing listing,
    ReadAccount account,
    List<Run> runs,
    List<HashedFile> keyFiles,
    KeyFacts facts,
    Set<TempFile> files)
    implements Serializable {
  public ListingRuns {
    var named = new HashSet<>(files);
    runs.stream().flatMap(Run::files).forEach(named::add);
    keyFiles.forEach(keys -> named.add(keys.file()));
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
        Set.of());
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
    Set<TempFile> needed = runs.stream().flatMap(Run::files).collect(Collectors.toSet());
    return files.stream().filter(file -> !needed.contains(file)).toList();
  }
}
