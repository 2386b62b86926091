package dev.prepage.store.overlay;

import org.jspecify.annotations.Nullable;

/**
 * How the rows of a live listing differ from its generation's at one key: a row is hidden, added,
 * or both.
 *
 * @param rank how many of the generation's rows in the same group have a smaller key
 * @param hides whether the generation has a row with this key
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Edit<T>(byte[] key, long rank, boolean hides, @Nullable T added)
    implements SortedRows.Weighed {
  @Override
  public int weight() {
    return (added == null ? 0 : 1) - (hides ? 1 : 0);
  }
}
