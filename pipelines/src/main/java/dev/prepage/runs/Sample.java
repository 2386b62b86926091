package dev.prepage.runs;

import java.io.Serializable;
import java.util.Arrays;
import java.util.Comparator;

/**
 * A row's key, taken at even steps through a run. Samples show where to split the order, and where
 * to start reading a run.
 *
 * @param bytes of the items around it, for which it stands
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared as a record.
public record Sample(byte[] key, long bytes, RunPosition position) implements Serializable {
  public static final Comparator<Sample> BY_KEY = (a, b) -> Arrays.compareUnsigned(a.key, b.key);
}
