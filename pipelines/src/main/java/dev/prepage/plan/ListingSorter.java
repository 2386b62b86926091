package dev.prepage.plan;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.prepage.model.Bytes;
import dev.prepage.model.entry.Observations;
import dev.prepage.model.entry.ShapedEntry;
import dev.prepage.model.entry.ShapedEntry.Standing;
import dev.prepage.model.listing.Listing;
import dev.prepage.runs.Run;
import dev.prepage.runs.RunBuilder;
import dev.prepage.runs.Sample;
import dev.prepage.temp.Stored;
import java.util.ArrayList;
import java.util.List;

/** Turns one partition's entries into one listing's runs, and accounts for each entry. */
final class ListingSorter {
  private static final int REJECTS_PER_FILE = 10_000;

  final Intake intake;

  private final PlanJob job;
  private final int number;
  private final Listing listing;
  private final boolean keyed;
  private final RunBuilder builder;
  private final Hasher64 keyHash;
  private final List<Run> runs = new ArrayList<>();
  private final List<Sample> samples = new ArrayList<>();
  private final List<Reject> unsavedRejects = new ArrayList<>();
  private long keyBytes;

  ListingSorter(PlanJob job, int number, RunBuilder builder, Observations observations) {
    this.job = job;
    this.number = number;
    this.builder = builder;
    listing = job.listing(number);
    keyed = job.rules().get(number).keyParts() > 0;
    keyHash = Hashing.wyhashFinal4(job.keySeed());
    intake = new Intake(observations);
  }

  /** Of entries with one key and equal ranks, the greater tie-break stays, then the later one. */
  void add(ShapedEntry entry, byte[] tieBreak) {
    Standing standing = entry.standing();
    boolean listed = standing == Standing.LISTED;
    intake.read++;
    intake.filtered += standing == Standing.FILTERED ? 1 : 0;
    intake.ungrouped += standing == Standing.UNGROUPED ? 1 : 0;
    if (!builder.hasRoomFor(listed ? entry.item().length() : 0)) {
      writeRun();
    }
    if (keyed) {
      Bytes key = entry.key();
      KeyClaims.write(builder.keys().begin(), builder.entries(), entry, tieBreak);
      builder.keys().end(keyHash.hashBytesToLong(key.array(), 0, key.length()));
    }
    if (listed) {
      builder.add(entry);
    } else if (keyed) {
      builder.addUnlisted();
    }
  }

  void reject(Reject reject) {
    intake.read++;
    intake.rejected++;
    if (intake.firstRejects.size() < Intake.REJECTS_SHOWN) {
      intake.firstRejects.add(reject);
    }
    if (listing.rejects().isPresent()) {
      unsavedRejects.add(reject);
      if (unsavedRejects.size() == REJECTS_PER_FILE) {
        saveRejects();
      }
    }
  }

  boolean isRuledOut() {
    return listing.maxRejects().exceededWhateverFollows(intake.rejected);
  }

  Sorted finish(int partition, long nanos) {
    if (builder.entries() > 0) {
      writeRun();
    }
    if (!unsavedRejects.isEmpty()) {
      saveRejects();
    }
    intake.partitions.put(partition, new Intake.Effort(intake.read, nanos));
    return new Sorted(number, partition, intake, runs, samples, keyBytes);
  }

  private void writeRun() {
    keyBytes += builder.keys().bytes();
    runs.add(builder.write(job.temp(), job.sizes().pieceBytes(), samples));
  }

  private void saveRejects() {
    intake.allRejects.add(Stored.offHeap(unsavedRejects.toArray(Reject[]::new), job.temp()));
    unsavedRejects.clear();
  }
}
