package dev.prepage.load;

import dev.prepage.build.BuildListener;
import dev.prepage.build.Phase;
import dev.prepage.model.Limits;
import dev.prepage.model.PrepageException;
import dev.prepage.model.StoredEntry;
import dev.prepage.model.entry.BadEntryException;
import dev.prepage.model.json.JsonScanner;
import dev.prepage.model.json.MalformedJsonException;
import dev.prepage.store.source.PartitionReader;
import dev.prepage.store.source.RecordSink;
import dev.prepage.store.source.Scan;
import dev.prepage.store.source.SourceEvent;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** The records of the files to load, as keys and compact values. */
final class Input {
  /** Takes entries in input order, numbered from 0. Without key fields, every key is empty. */
  interface Visitor {
    void visit(long number, String key, byte[] value);
  }

  /** What a reading of all entries found. */
  record Checked(long entries, LongStream keyHashes) {}

  private final Scan scan;
  private final KeyFields keyFields;
  private final BuildListener listener;

  /** Most files need no whitespace removed, which spares later readings a scan of every value. */
  private volatile boolean hasWhitespace;

  private long nextNumber;

  Input(Scan scan, List<String> keyFields, BuildListener listener) {
    this.scan = scan;
    this.keyFields = new KeyFields(keyFields);
    this.listener = listener;
  }

  /** Reads the partitions in parallel, and refuses the first bad entry in input order. */
  Checked check() {
    listener.phase(Phase.CHECK, scan.size());
    List<Checker> checkers =
        IntStream.range(0, scan.partitions().size()).parallel().mapToObj(this::check).toList();
    checkers.forEach(Sink::refuseIfBad);
    scan.confirmComplete();
    return new Checked(
        checkers.stream().mapToLong(checker -> checker.entries).sum(),
        checkers.stream().flatMapToLong(checker -> checker.keyHashes.build()));
  }

  /** Reads the checked entries again. A file that has changed since then fails the reading. */
  void forEach(Phase phase, Visitor visitor) {
    listener.phase(phase, scan.size());
    nextNumber = 0;
    for (int partition = 0; partition < scan.partitions().size(); partition++) {
      var feeder = new Feeder(partition, visitor);
      feeder.read();
      feeder.refuseIfBad();
    }
  }

  private Checker check(int partition) {
    var checker = new Checker(partition);
    checker.read();
    return checker;
  }

  private abstract class Sink implements RecordSink {
    final JsonScanner scanner = new JsonScanner();
    final KeyFields.Reader keys = keyFields.newReader();
    private final int partition;
    private long badPosition = -1;
    private String cause = "";

    Sink(int partition) {
      this.partition = partition;
    }

    abstract void take(byte[] bytes, int offset, int length, long position)
        throws BadEntryException, MalformedJsonException;

    void read() {
      try (PartitionReader reader = scan.partitions().get(partition).open()) {
        while (reader.readBatch(this) && badPosition < 0) {}
      }
    }

    void refuseIfBad() {
      if (badPosition >= 0) {
        throw PrepageException.refused(scan.place(partition, badPosition) + ": " + cause);
      }
    }

    @Override
    public void record(byte[] bytes, int offset, int length, long position) {
      try {
        take(bytes, offset, length, position);
      } catch (BadEntryException | MalformedJsonException e) {
        unreadable(position, String.valueOf(e.getMessage()));
      }
    }

    @Override
    public void unreadable(long position, String why) {
      if (badPosition < 0) {
        badPosition = position;
        cause = why;
      }
    }

    @Override
    public void tooLarge(long position) {
      unreadable(position, Limits.ENTRY_TOO_LARGE);
      refuseIfBad();
    }

    @Override
    public void progress(long amount) {
      listener.advanced(amount);
    }

    @Override
    public void entry(StoredEntry entry) {
      throw new IllegalStateException("files hold no keyed entries");
    }

    @Override
    public void unreadable(String key, String why) {
      throw new IllegalStateException("files hold no keyed entries");
    }

    @Override
    public void count(SourceEvent event) {}
  }

  private final class Checker extends Sink {
    private final LongStream.Builder keyHashes = LongStream.builder();
    private long entries;

    Checker(int partition) {
      super(partition);
    }

    @Override
    void take(byte[] bytes, int offset, int length, long position)
        throws BadEntryException, MalformedJsonException {
      scanner.scan(bytes, offset, length);
      if (scanner.end() - scanner.start() < length) {
        hasWhitespace = true;
      }
      if (!keyFields.isEmpty()) {
        String key = keys.keyOf(bytes, offset, length);
        if (key.isEmpty()) {
          unreadable(position, "the entry's key is empty");
        }
        keyHashes.add(RepeatedKeys.hash(key));
      }
      entries++;
    }
  }

  private final class Feeder extends Sink {
    private final Visitor visitor;

    Feeder(int partition, Visitor visitor) {
      super(partition);
      this.visitor = visitor;
    }

    @Override
    void take(byte[] bytes, int offset, int length, long position)
        throws BadEntryException, MalformedJsonException {
      byte[] value;
      if (hasWhitespace) {
        scanner.scan(bytes, offset, length);
        value = Arrays.copyOfRange(scanner.json(), scanner.start(), scanner.end());
      } else {
        value = Arrays.copyOfRange(bytes, offset, offset + length);
      }
      visitor.visit(nextNumber++, keys.keyOf(bytes, offset, length), value);
    }
  }
}
