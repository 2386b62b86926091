package dev.prepage.load;

import dev.prepage.build.BuildListener;
import dev.prepage.build.Phase;
import dev.prepage.model.PrepageException;
import dev.prepage.model.StoredEntry;
import dev.prepage.store.source.BucketLoader;
import java.util.List;
import java.util.function.Consumer;

/** Entries that have all been checked, ready to be read again and stored. */
public final class Load {
  /**
   * What became of the entries.
   *
   * @param duplicates how many gave way to a later entry with the same key
   */
  public record LoadTotals(long stored, long duplicates) {}

  private final CheckedEntries entries;
  private final LastEntries last;

  /**
   * Reads every entry and refuses the first bad one, so that bad input stores nothing.
   *
   * @param keyFields give each entry's key; with none, it is the input's own or 128 random bits
   * @param listener hears of {@link Phase#CHECK} and {@link Phase#WRITE}, in the files' bytes
   */
  public Load(InputEntries input, List<String> keyFields, BuildListener listener) {
    entries = new CheckedEntries(input, keyFields, listener);
    last = LastEntries.of(entries);
  }

  /**
   * Stores the entries. Of those with one key, the last stays.
   *
   * @param keysDrawn gets the random keys in input order, a batch at a time, once they are stored;
   *     of a batch that fails, every key that was tried
   */
  public LoadTotals into(BucketLoader loader, Consumer<List<String>> keysDrawn) {
    long stored =
        BatchWriter.write(
            entries.keyed() ? loader::replace : inserting(loader, keysDrawn), this::feed);
    return new LoadTotals(stored, entries.count() - stored);
  }

  private void feed(BatchWriter writer) {
    entries.forEach(
        Phase.WRITE,
        (number, key, value) -> {
          if (last.isLast(key, number)) {
            writer.add(key, value);
          }
        });
  }

  private static Consumer<List<StoredEntry>> inserting(
      BucketLoader loader, Consumer<List<String>> keysDrawn) {
    var keys = new RandomKeys();
    return batch -> {
      var tried = new TriedKeys(keys);
      List<String> stored;
      try {
        stored = loader.insert(batch.stream().map(StoredEntry::value).toList(), tried);
      } catch (PrepageException e) {
        keysDrawn.accept(tried.end());
        throw e;
      }
      keysDrawn.accept(stored);
    };
  }
}
