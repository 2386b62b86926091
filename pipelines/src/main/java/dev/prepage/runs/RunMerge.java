package dev.prepage.runs;

import dev.prepage.temp.TempFolder;
import java.util.List;

/** The rows of all runs in one order, from a given key on: a tournament among their cursors. */
public final class RunMerge {
  private static final int MEMORY_BYTES = 64 << 20;
  private static final int SMALLEST_WINDOW = 2 << 10;
  private static final int LARGEST_WINDOW = 128 << 10;

  private final RunCursor[] cursors;

  /** For each match, the cursor that lost it. Match 1 is the final; cursor i is leaf n + i. */
  private final int[] losers;

  /** Of each cursor's key, 63 bits from its first byte on, and 63 from its eighth. */
  private final long[] highs;

  private final long[] lows;
  private int winner;

  /** Needs at least one run. */
  public RunMerge(TempFolder folder, List<Run> runs, byte[] from) {
    int window = Math.max(SMALLEST_WINDOW, Math.min(LARGEST_WINDOW, MEMORY_BYTES / runs.size()));
    cursors = new RunCursor[runs.size()];
    highs = new long[cursors.length];
    lows = new long[cursors.length];
    for (int i = 0; i < cursors.length; i++) {
      cursors[i] = new RunCursor(folder, runs.get(i), i, from, window);
      noteKey(i);
    }
    losers = new int[cursors.length];
    winner = play(1);
  }

  /** The cursor whose row comes first. After moving it, call {@link #replay}. */
  public RunCursor first() {
    return cursors[winner];
  }

  public void advance() {
    cursors[winner].advance();
    replay();
  }

  public void replay() {
    int best = winner;
    noteKey(best);
    for (int match = (cursors.length + best) / 2; match > 0; match /= 2) {
      int rival = losers[match];
      // Swaps without a branch, since no processor can foresee who wins.
      int swap = (rival ^ best) & (int) (compare(rival, best) >> 63);
      losers[match] = rival ^ swap;
      best ^= swap;
    }
    winner = best;
  }

  private void noteKey(int cursor) {
    highs[cursor] = cursors[cursor].keyWord(0) >>> 1;
    lows[cursor] = cursors[cursor].keyWord(7) >>> 1;
  }

  /** Negative if the first cursor's row comes first. */
  private long compare(int first, int second) {
    long order = highs[first] - highs[second];
    return order != 0 ? order : compareFurther(first, second);
  }

  private long compareFurther(int first, int second) {
    long order = lows[first] - lows[second];
    return order != 0 ? order : cursors[first].comesBefore(cursors[second]) ? -1 : 1;
  }

  private int play(int match) {
    if (match >= cursors.length) {
      return match - cursors.length;
    }
    int left = play(2 * match);
    int right = play(2 * match + 1);
    boolean leftWins = compare(left, right) < 0;
    losers[match] = leftWins ? right : left;
    return leftWins ? left : right;
  }
}
