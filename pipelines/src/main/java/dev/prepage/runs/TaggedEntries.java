package dev.prepage.runs;

import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiConsumer;

/**
 * Singles out entries, and passes them on run by run, in batches. Each is one int: its number in
 * its run, with a tag from 0 to 3.
 */
public final class TaggedEntries {
  private static final int BATCH = 1 << 20;

  /** The entries of one run that were singled out, each counted once under its tag. */
  public static final class Union {
    private final BitSet entries = new BitSet();
    private final long[] byTag = new long[4];

    public void add(int[] batch) {
      for (int tagged : batch) {
        if (!entries.get(tagged >>> 2)) {
          entries.set(tagged >>> 2);
          byTag[tagged & 3]++;
        }
      }
    }

    public BitSet entries() {
      return entries;
    }

    public long withTag(int tag) {
      return byTag[tag];
    }
  }

  private final BiConsumer<Integer, int[]> receiver;
  private final Map<Integer, Ints> byRun = new HashMap<>();
  private int waiting;

  /** The receiver gets a run's number and a batch of its entries. */
  public TaggedEntries(BiConsumer<Integer, int[]> receiver) {
    this.receiver = receiver;
  }

  public static int tagged(int entry, int tag) {
    return entry << 2 | tag;
  }

  public void add(int run, int tagged) {
    byRun.computeIfAbsent(run, unused -> new Ints()).add(tagged);
    if (++waiting == BATCH) {
      flush();
    }
  }

  public void flush() {
    byRun.forEach((run, batch) -> receiver.accept(run, batch.toArray()));
    byRun.clear();
    waiting = 0;
  }
}
