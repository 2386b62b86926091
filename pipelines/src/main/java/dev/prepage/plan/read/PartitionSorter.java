package dev.prepage.plan.read;

import com.dynatrace.hash4j.hashing.Hashing;
import dev.prepage.model.Bytes;
import dev.prepage.model.Limits;
import dev.prepage.model.StoredEntry;
import dev.prepage.model.entry.BadEntryException;
import dev.prepage.model.entry.EntryShaper;
import dev.prepage.runs.RunBuilder;
import dev.prepage.steps.TaskId;
import dev.prepage.store.source.Partition;
import dev.prepage.store.source.PartitionReader;
import dev.prepage.store.source.RecordSink;
import dev.prepage.store.source.SourceEvent;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes one partition's entries, scans each once, and hands it to every listing's sorter. */
final class PartitionSorter implements RecordSink {
  private static final byte[] BY_INPUT_ORDER = {};
  private static final int CHARACTERS_SHOWN = 80;

  private final LongConsumer progress;
  private final int partition;
  private final EntryShaper shaper;
  private final ListingSorter[] listings;
  private final long started = System.nanoTime();
  private boolean countsEntries = true;
  private boolean stopped;

  /** The builders are the bulk of a task's memory; they are lent, so that tasks can reuse them. */
  PartitionSorter(ReadJob job, int partition, List<RunBuilder> builders, LongConsumer progress) {
    this.progress = progress;
    this.partition = partition;
    shaper = new EntryShaper(job.rules());
    listings = new ListingSorter[builders.size()];
    Arrays.setAll(
        listings, i -> new ListingSorter(job, i, builders.get(i), shaper.observations(i)));
  }

  static List<RunBuilder> buildersFor(ReadJob job) {
    int count = job.rules().size();
    return Stream.generate(() -> new RunBuilder(job.workspace().sizes().runBytes() / count))
        .limit(count)
        .toList();
  }

  /** Progress is the source's own measure where it has a size, and else the entries. */
  void read(Partition from, boolean sized) {
    countsEntries = !sized;
    try (PartitionReader reader = from.open()) {
      for (boolean more = true; more && !stopped; ) {
        long before = listings[0].account.read;
        more = reader.readBatch(this);
        progress.accept(countsEntries ? listings[0].account.read - before : 0);
      }
    }
  }

  /** Sends each listing its runs, as the result of the task that has the partition's number. */
  void finish(BiConsumer<TaskId, PartitionRuns> send) {
    for (int i = 0; i < listings.length; i++) {
      send.accept(
          new TaskId(i, partition), listings[i].finish(partition, System.nanoTime() - started));
    }
  }

  @Override
  public void record(byte[] bytes, int offset, int length, long position) {
    try {
      shaper.scan(bytes, offset, length);
    } catch (BadEntryException e) {
      unreadable(position, e.getMessage());
      return;
    }
    shapeForAll(position, null, BY_INPUT_ORDER);
  }

  @Override
  public int line(byte[] bytes, int offset, int limit, long position) {
    int next = shaper.scanLine(bytes, offset, limit);
    if (next >= 0) {
      shapeForAll(position, null, BY_INPUT_ORDER);
    }
    return next;
  }

  @Override
  public void entry(StoredEntry entry) {
    add(entry, BY_INPUT_ORDER);
  }

  /** For input that has no order, so that the same entry of several stays in every build. */
  void unorderedEntry(StoredEntry entry) {
    add(entry, new Bytes(8).appendLong(Hashing.xxh3_64().hashBytesToLong(entry.value())).array());
  }

  @Override
  public void unreadable(long position, String cause) {
    rejectForAll(new Reject(partition, position, null, cause));
  }

  @Override
  public void unreadable(String key, String cause) {
    rejectForAll(new Reject(partition, 0, "key " + shortened(key), cause));
  }

  @Override
  public void tooLarge(long position) {
    unreadable(position, Limits.ENTRY_TOO_LARGE);
    // Finding its end could take very long, and would change nothing.
    stopped = Stream.of(listings).allMatch(ListingSorter::isRuledOut);
    Stream.of(listings).forEach(listing -> listing.account.cutShort = stopped);
  }

  @Override
  public void count(SourceEvent event) {
    for (ListingSorter listing : listings) {
      listing.account.count(event);
    }
  }

  @Override
  public void progress(long amount) {
    progress.accept(countsEntries ? 0 : amount);
  }

  private void add(StoredEntry entry, byte[] tieBreak) {
    try {
      shaper.scan(entry);
    } catch (BadEntryException e) {
      rejectForAll(new Reject(partition, 0, placeOf(entry), e.getMessage()));
      return;
    }
    shapeForAll(0, entry, tieBreak);
  }

  private void shapeForAll(long position, @Nullable StoredEntry stored, byte[] tieBreak) {
    for (int i = 0; i < listings.length; i++) {
      try {
        listings[i].add(shaper.shape(i), tieBreak);
      } catch (BadEntryException e) {
        String place = stored == null ? null : placeOf(stored);
        listings[i].reject(new Reject(partition, position, place, e.getMessage()));
      }
    }
  }

  private void rejectForAll(Reject reject) {
    for (ListingSorter listing : listings) {
      listing.reject(reject);
    }
  }

  private static String placeOf(StoredEntry entry) {
    if (!entry.key().isEmpty()) {
      return "key " + shortened(String.join(", ", entry.key()));
    }
    int length = Math.min(entry.value().length, CHARACTERS_SHOWN);
    return "the entry that begins " + new Bytes().append(entry.value(), 0, length);
  }

  private static String shortened(String key) {
    return key.length() <= Limits.KEY_BYTES ? key : key.substring(0, CHARACTERS_SHOWN) + "...";
  }
}
