package dev.prepage.plan.read;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.prepage.model.Bytes;
import dev.prepage.model.entry.Observations;
import dev.prepage.model.entry.ShapedEntry;
import dev.prepage.model.entry.ShapedEntry.Standing;
import dev.prepage.model.listing.Listing;
import dev.prepage.runs.HashedFile;
import dev.prepage.runs.Run;
import dev.prepage.runs.RunBuilder;
import dev.prepage.temp.TempStore;
import dev.prepage.temp.ValueFile;
import java.util.ArrayList;
import java.util.List;

/** Turns one partition's entries into one listing's runs, and accounts for each entry. */
final class ListingSorter {
  private static final int REJECTS_PER_FILE = 10_000;

  final ReadAccount account;

  private final TempStore temp;
  private final Listing listing;
  private final boolean keyed;
  private final RunBuilder builder;
  private final Hasher64 keyHash;
  private final List<Run> runs = new ArrayList<>();
  private final List<HashedFile> keyFiles = new ArrayList<>();
  private final List<Reject> unsavedRejects = new ArrayList<>();

  ListingSorter(ReadJob job, int number, RunBuilder builder, Observations observations) {
    temp = job.workspace().temp();
    this.builder = builder;
    listing = job.rules().get(number).listing();
    keyed = job.rules().get(number).keyParts() > 0;
    keyHash = Hashing.wyhashFinal4(job.keySeed());
    account = new ReadAccount(observations);
  }

  /** Of entries with one key and equal ranks, the greater tie-break stays, then the later one. */
  void add(ShapedEntry entry, byte[] tieBreak) {
    Standing standing = entry.standing();
    boolean listed = standing == Standing.LISTED;
    account.read++;
    account.filtered += standing == Standing.FILTERED ? 1 : 0;
    account.ungrouped += standing == Standing.UNGROUPED ? 1 : 0;
    if (!builder.hasRoomFor(listed ? entry.item().length() : 0)) {
      writeRun();
    }
    Bytes key = entry.key();
    boolean claimsKey = key.length() > 0;
    if (claimsKey) {
      KeyClaim.write(builder.keys().begin(), builder.entries(), entry, tieBreak);
      builder.keys().end(keyHash.hashBytesToLong(key.array(), 0, key.length()));
    }
    if (listed) {
      builder.add(entry);
    } else if (claimsKey) {
      builder.addUnlisted();
    }
  }

  void reject(Reject reject) {
    account.read++;
    account.rejected++;
    if (account.firstRejects.size() < ReadAccount.REJECTS_SHOWN) {
      account.firstRejects.add(reject);
    }
    if (listing.rejects().isPresent()) {
      unsavedRejects.add(reject);
      if (unsavedRejects.size() == REJECTS_PER_FILE) {
        saveRejects();
      }
    }
  }

  boolean isRuledOut() {
    return listing.maxRejects().exceededWhateverFollows(account.rejected);
  }

  PartitionRuns finish(int partition, long nanos) {
    if (builder.entries() > 0) {
      writeRun();
    }
    if (!unsavedRejects.isEmpty()) {
      saveRejects();
    }
    account.partitions.put(partition, new ReadAccount.Effort(account.read, nanos));
    return new PartitionRuns(account, runs, keyFiles);
  }

  private void writeRun() {
    runs.add(builder.write(temp));
    if (keyed) {
      keyFiles.add(builder.keys().write(temp, "keys"));
    }
  }

  private void saveRejects() {
    account.allRejects.add(ValueFile.write(unsavedRejects.toArray(Reject[]::new), temp));
    unsavedRejects.clear();
  }
}
