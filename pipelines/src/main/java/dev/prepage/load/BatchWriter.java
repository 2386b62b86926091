package dev.prepage.load;

import dev.prepage.model.Background;
import dev.prepage.model.PrepageException;
import dev.prepage.model.StoredEntry;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;

/** Stores batches in order on a thread of its own, while the caller gathers the next one. */
final class BatchWriter {
  private static final int BATCH_ENTRIES = 5_000;
  private static final int BATCH_BYTES = 2 << 20;

  private final ExecutorService thread = Executors.newSingleThreadExecutor();
  private final Consumer<List<StoredEntry>> store;
  private CompletableFuture<Void> storing = CompletableFuture.completedFuture(null);
  private List<StoredEntry> batch = new ArrayList<>();
  private long batchBytes;
  private long stored;

  private BatchWriter(Consumer<List<StoredEntry>> store) {
    this.store = store;
  }

  /** Stores all that the feed adds, and returns how many that were. */
  static long write(Consumer<List<StoredEntry>> store, Consumer<BatchWriter> feed) {
    var writer = new BatchWriter(store);
    try {
      feed.accept(writer);
      writer.send();
      Background.join(writer.storing);
      return writer.stored;
    } catch (PrepageException e) {
      // The batch under way must end first: its keys are still to be counted and written out.
      writer.storing.exceptionally(failure -> null).join();
      String progress = "; at least " + writer.stored + " entries were stored before that";
      throw writer.stored == 0 ? e : PrepageException.failed(e.getMessage() + progress, e);
    } finally {
      writer.thread.shutdown();
    }
  }

  void add(String key, byte[] value) {
    batch.add(new StoredEntry(key, value));
    batchBytes += value.length;
    if (batch.size() == BATCH_ENTRIES || batchBytes >= BATCH_BYTES) {
      send();
    }
  }

  private void send() {
    Background.join(storing);
    List<StoredEntry> full = batch;
    batch = new ArrayList<>(full.size());
    batchBytes = 0;
    storing =
        CompletableFuture.runAsync(
            () -> {
              store.accept(full);
              stored += full.size();
            },
            thread);
  }
}
