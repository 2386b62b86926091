package dev.prepage.store.live;

import dev.prepage.model.PrepageException;
import java.util.ArrayList;
import java.util.List;

/**
 * Applies any number of {@linkplain ChangeCheck checked} changes in their order. For one thread.
 */
public final class ChangeBatches {
  private static final int BATCH_BYTES = 4 << 20;

  private final ChangeWriter writer;
  private final List<Change> batch = new ArrayList<>();
  private long batchBytes;
  private long given;
  private long applied;

  public ChangeBatches(ChangeWriter writer) {
    this.writer = writer;
  }

  public void add(Change change) {
    batch.add(change);
    byte[] entry = change.entry();
    batchBytes += entry == null ? 0 : entry.length;
    if (batch.size() == ChangeLog.BATCH || batchBytes > BATCH_BYTES) {
      finish();
    }
  }

  /** Applies what is left. */
  public void finish() {
    try {
      applied += batch.isEmpty() ? 0 : writer.apply(batch);
    } catch (PrepageException e) {
      throw given == 0
          ? e
          : new PrepageException(
              e.kind(), e.getMessage() + ". The first " + given + " changes were made", e);
    }
    given += batch.size();
    batch.clear();
    batchBytes = 0;
  }

  public long applied() {
    return applied;
  }

  /** How many gave way to a later change or a later version. */
  public long skipped() {
    return given - applied;
  }
}
