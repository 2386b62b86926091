package dev.prepage.reader;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.prepage.model.PrepageException;
import dev.prepage.model.entry.BadEntryException;
import dev.prepage.store.live.Change;
import dev.prepage.store.live.ChangeBatches;
import dev.prepage.store.live.ChangeCheck;
import dev.prepage.store.live.ChangeWriter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/**
 * Changes a live listing between its builds. Thread-safe, and any number may work at once.
 *
 * <p>A call blocks until Redis and its replicas have the change, and the {@link PageReader} that
 * made this writer sees it from then on. A bad change throws a {@link PrepageException} and changes
 * nothing. After any other failure the change may or may not have been made: repeating it is safe.
 */
public final class ListingWriter {
  private final ChangeWriter changes;
  private final Runnable afterChange;

  ListingWriter(ChangeWriter changes, Runnable afterChange) {
    this.changes = changes;
    this.afterChange = afterChange;
  }

  /**
   * Adds an entry, or replaces the whole entry with its key.
   *
   * @return false if it was skipped, as the listing has seen a later version
   */
  public boolean put(String json) {
    return put(List.of(), json);
  }

  /** For a listing whose keys are its store's. */
  public boolean put(String key, String json) {
    return put(List.of(key), json);
  }

  /** For a listing whose keys are its store's, and have several parts. */
  public boolean put(List<String> key, String json) {
    return apply(List.of(Change.put(key, json.getBytes(UTF_8)))) > 0;
  }

  /**
   * Checks all the entries, and then puts them in their order.
   *
   * @return how many were not skipped
   */
  public int putAll(List<String> entries) {
    ChangeCheck check = changes.check();
    var puts = new ArrayList<Change>(entries.size());
    for (String json : entries) {
      Change put = Change.put(List.of(), json.getBytes(UTF_8));
      try {
        check.add(put);
      } catch (BadEntryException e) {
        throw PrepageException.refused("at index " + puts.size() + ": " + e.getMessage());
      }
      puts.add(put);
    }
    check.finish();
    return apply(puts);
  }

  /** Takes an entry out, if there is one, and keeps it out. Give each part of its key. */
  public void remove(String... key) {
    apply(List.of(Change.removal(List.of(key))));
  }

  /** Checks all the keys, and then removes them. */
  public void removeAll(Collection<List<String>> keys) {
    List<Change> removals = keys.stream().map(Change::removal).toList();
    changes.check().allRemovals(removals);
    apply(removals);
  }

  private int apply(List<Change> all) {
    var batches = new ChangeBatches(changes);
    try {
      all.forEach(batches::add);
      batches.finish();
      return (int) batches.applied();
    } finally {
      afterChange.run();
    }
  }
}
