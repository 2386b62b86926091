package dev.prepage.load;

import dev.prepage.build.SourceAdvice;
import dev.prepage.model.Limits;
import dev.prepage.model.PrepageException;
import dev.prepage.model.StoredEntry;
import dev.prepage.model.entry.BadEntryException;
import dev.prepage.model.json.JsonText;
import dev.prepage.model.json.MalformedJsonException;
import dev.prepage.store.source.PartitionReader;
import dev.prepage.store.source.RecordSink;
import dev.prepage.store.source.Scan;
import dev.prepage.store.source.Source;
import dev.prepage.store.source.SourceEvent;
import dev.prepage.store.source.Workplace;
import dev.prepage.temp.TempNames;
import dev.prepage.temp.TempStore;
import java.util.List;
import java.util.Optional;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The entries of files, read without Beam and as often as needed. A reading refuses the first bad
 * entry in input order by its place, and fails if a file has changed since it was listed.
 */
public final class InputEntries implements AutoCloseable {
  /** Takes entries, and throws for one that is bad. */
  public interface Visitor {
    /**
     * The bytes are as in the file, not yet checked, and valid during the call only.
     *
     * @param key the entry's name, where the entries are the members of an object
     */
    void visit(@Nullable String key, byte[] bytes, int offset, int length)
        throws BadEntryException, MalformedJsonException;
  }

  private final TempStore temp;
  private final Scan scan;
  private final boolean hasKeys;

  /** Lists the files, and copies standard input or a command's output to a temp folder. */
  public InputEntries(Source files) {
    temp = TempStore.under(TempNames.defaultParent());
    temp.make();
    try {
      scan = files.within(new Workplace(Optional.empty(), temp.localPath().orElseThrow())).scan();
    } catch (RuntimeException e) {
      temp.remove();
      throw e;
    }
    hasKeys = scan.traits().orElseGet(files::traits).keyParts() > 0;
  }

  public boolean hasKeys() {
    return hasKeys;
  }

  /** What the progress of a reading adds up to. */
  public long size() {
    return scan.size();
  }

  /** Adds to a refusal any option that the files seem to need, as their entries lack this field. */
  public PrepageException advised(PrepageException refusal, String field) {
    return SourceAdvice.addTo(refusal, scan, field);
  }

  /** Reads in input order. */
  public void forEach(Visitor visitor, LongConsumer progress) {
    for (int partition = 0; partition < scan.partitions().size(); partition++) {
      new Reading<>(partition, visitor, progress).toEnd().visitorOrRefusal();
    }
    scan.confirmComplete();
  }

  /** Reads the partitions in parallel, and returns the visitor of each, in input order. */
  <V extends Visitor> List<V> inParallel(Supplier<V> visitors, LongConsumer progress) {
    List<Reading<V>> readings =
        IntStream.range(0, scan.partitions().size())
            .parallel()
            .mapToObj(partition -> new Reading<>(partition, visitors.get(), progress).toEnd())
            .toList();
    List<V> done = readings.stream().map(Reading::visitorOrRefusal).toList();
    scan.confirmComplete();
    return done;
  }

  @Override
  public void close() {
    try {
      scan.close();
    } finally {
      temp.remove();
    }
  }

  private final class Reading<V extends Visitor> implements RecordSink {
    private final int partition;
    private final V visitor;
    private final LongConsumer progress;

    /** Naming a place reads its file again, so that is done only for the one that is refused. */
    private @Nullable Supplier<String> firstBad;

    Reading(int partition, V visitor, LongConsumer progress) {
      this.partition = partition;
      this.visitor = visitor;
      this.progress = progress;
    }

    Reading<V> toEnd() {
      try (PartitionReader reader = scan.partitions().get(partition).open()) {
        while (reader.readBatch(this) && firstBad == null) {}
      }
      return this;
    }

    V visitorOrRefusal() {
      if (firstBad != null) {
        throw PrepageException.refused(firstBad.get());
      }
      return visitor;
    }

    @Override
    public void record(byte[] bytes, int offset, int length, long position) {
      try {
        visit(null, bytes, offset, length);
      } catch (BadEntryException | MalformedJsonException e) {
        unreadable(position, String.valueOf(e.getMessage()));
      }
    }

    @Override
    public void entry(StoredEntry entry) {
      String key = entry.key().get(0);
      try {
        visit(key, entry.value(), 0, entry.value().length);
      } catch (BadEntryException | MalformedJsonException e) {
        unreadable(key, String.valueOf(e.getMessage()));
      }
    }

    @Override
    public void unreadable(long position, String cause) {
      noteBad(
          () -> scan.place(partition, position) + ": " + scan.cause(partition, position, cause));
    }

    @Override
    public void unreadable(String key, String cause) {
      noteBad(() -> "key " + JsonText.excerpt(key) + ": " + cause);
    }

    @Override
    public void count(SourceEvent event) {}

    @Override
    public void progress(long amount) {
      progress.accept(amount);
    }

    private void visit(@Nullable String key, byte[] bytes, int offset, int length)
        throws BadEntryException, MalformedJsonException {
      if (length > Limits.ENTRY_BYTES) {
        throw new BadEntryException(Limits.ENTRY_TOO_LARGE);
      }
      if (firstBad == null) {
        visitor.visit(key, bytes, offset, length);
      }
    }

    private void noteBad(Supplier<String> message) {
      firstBad = firstBad == null ? message : firstBad;
    }
  }
}
