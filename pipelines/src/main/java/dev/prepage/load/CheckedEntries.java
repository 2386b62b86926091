package dev.prepage.load;

import dev.prepage.build.BuildListener;
import dev.prepage.build.Phase;
import dev.prepage.model.PrepageException;
import dev.prepage.model.entry.BadEntryException;
import dev.prepage.model.json.JsonScanner;
import dev.prepage.model.json.MalformedJsonException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The entries to load, all checked, as keys and compact values. */
final class CheckedEntries {
  /** Takes entries in input order, numbered from 0. Unless they are keyed, every key is empty. */
  interface NumberedVisitor {
    void visit(long number, String key, byte[] value);
  }

  private final InputEntries input;
  private final List<String> keyFields;
  private final BuildListener listener;
  private final List<Checker> checkers;

  /** Refuses the first bad entry. */
  CheckedEntries(InputEntries input, List<String> keyFields, BuildListener listener) {
    this.input = input;
    this.keyFields = List.copyOf(keyFields);
    this.listener = listener;
    listener.phase(Phase.CHECK, input.size());
    try {
      checkers = input.inParallel(Checker::new, listener::advanced);
    } catch (PrepageException e) {
      throw keyFields.isEmpty() ? e : input.advised(e, keyFields.get(0));
    }
  }

  boolean keyed() {
    return !keyFields.isEmpty() || input.hasKeys();
  }

  long count() {
    return checkers.stream().mapToLong(checker -> checker.entries).sum();
  }

  /** Can be taken once, which frees them. */
  LongStream takeKeyHashes() {
    return checkers.stream().flatMapToLong(Checker::takeKeyHashes);
  }

  /** Reads the entries again. */
  void forEach(Phase phase, NumberedVisitor visitor) {
    listener.phase(phase, input.size());
    input.forEach(new Feeder(visitor), listener::advanced);
  }

  private final class Checker implements InputEntries.Visitor {
    private final JsonScanner scanner = new JsonScanner();
    private final LoadKeys keys = new LoadKeys(keyFields);
    private LongStream.Builder keyHashes = LongStream.builder();
    private long entries;
    private boolean hasWhitespace;

    @Override
    public void visit(@Nullable String name, byte[] bytes, int offset, int length)
        throws BadEntryException, MalformedJsonException {
      scanner.scan(bytes, offset, length);
      hasWhitespace |= scanner.end() - scanner.start() < length;
      if (keyed()) {
        String key = keys.keyOf(name, bytes, offset, length);
        if (key.isEmpty()) {
          throw new BadEntryException("the entry's key is empty");
        }
        keyHashes.add(LastEntries.hash(key));
      }
      entries++;
    }

    LongStream takeKeyHashes() {
      LongStream taken = keyHashes.build();
      keyHashes = LongStream.builder();
      return taken;
    }
  }

  private final class Feeder implements InputEntries.Visitor {
    private final JsonScanner scanner = new JsonScanner();
    private final LoadKeys keys = new LoadKeys(keyFields);

    /** Most files need no whitespace removed, which spares a scan of every value. */
    private final boolean hasWhitespace = checkers.stream().anyMatch(each -> each.hasWhitespace);

    private final NumberedVisitor visitor;
    private long number;

    Feeder(NumberedVisitor visitor) {
      this.visitor = visitor;
    }

    @Override
    public void visit(@Nullable String name, byte[] bytes, int offset, int length)
        throws BadEntryException, MalformedJsonException {
      byte[] value;
      if (hasWhitespace) {
        scanner.scan(bytes, offset, length);
        value = Arrays.copyOfRange(scanner.json(), scanner.start(), scanner.end());
      } else {
        value = Arrays.copyOfRange(bytes, offset, offset + length);
      }
      visitor.visit(number++, keys.keyOf(name, bytes, offset, length), value);
    }
  }
}
