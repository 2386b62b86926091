package dev.prepage.runs;

import dev.prepage.model.Bytes;
import dev.prepage.model.PrepageException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** The rows of several runs in one order: a tournament among their cursors. */
public final class RunMerge {
  private final RunCursor[] cursors;

  /** For each match, the cursor that lost it. Match 1 is the final; cursor i is leaf n + i. */
  private final int[] losers;

  /** Of each cursor's key, 63 bits from its first byte on, and 63 from its eighth. */
  private final long[] highs;

  private final long[] lows;
  private int winner;

  /** Starts at the first row whose key is not below a bound, and cannot give items. */
  public static RunMerge ofRows(Workspace workspace, List<RunSlice> slices, byte[] from) {
    return new RunMerge(workspace, slices, from, false);
  }

  public static RunMerge ofRowsAndItems(Workspace workspace, List<RunSlice> slices) {
    return new RunMerge(workspace, slices, new byte[0], true);
  }

  /**
   * Writes several runs as one. It lacks what their masks drop, and numbers their entries one run
   * after another.
   */
  public static Run toOneRun(Workspace workspace, List<Run> runs) {
    long[] firstEntries = new long[runs.size() + 1];
    for (int i = 0; i < runs.size(); i++) {
      firstEntries[i + 1] = firstEntries[i] + runs.get(i).entries();
    }
    long entries = firstEntries[runs.size()];
    if (entries > RunRow.MOST_ENTRIES) {
      throw PrepageException.refused("the bucket has too many entries for one listing");
    }
    RunMerge merge = ofRowsAndItems(workspace, runs.stream().map(Run::whole).toList());
    long itemBytes = runs.stream().mapToLong(run -> run.items().length()).sum();
    int samples = runs.stream().mapToInt(run -> run.samples().size()).sum();
    var row = new Bytes();
    var item = new Bytes();
    try (var writer = new RunWriter(workspace.temp(), itemBytes, Math.max(1, samples))) {
      for (; merge.hasRow(); merge.advance()) {
        RunCursor first = merge.first();
        first.appendRow(row.clear());
        first.appendItem(item.clear());
        RunRow.renumber(row.array(), 0, (int) firstEntries[first.run()] + first.entry());
        writer.add(row.array(), 0, item.array(), 0);
      }
      return writer.run((int) entries);
    }
  }

  private RunMerge(Workspace workspace, List<RunSlice> slices, byte[] from, boolean withItems) {
    int window = workspace.sizes().windowBytes(slices.size());
    cursors = new RunCursor[slices.size()];
    Arrays.setAll(
        cursors, i -> new RunCursor(workspace.temp(), slices.get(i), i, window, withItems));
    highs = new long[cursors.length];
    lows = new long[cursors.length];
    losers = new int[cursors.length];
    for (int i = 0; i < cursors.length; i++) {
      cursors[i].start();
      while (cursors[i].isBelow(from)) {
        cursors[i].advance();
      }
      noteKey(i);
    }
    winner = cursors.length == 0 ? -1 : play(1);
  }

  public boolean hasRow() {
    return winner >= 0 && first().hasRow();
  }

  /** Whether there is a row, and its key is below a bound. */
  public boolean isBelow(byte[] bound) {
    return winner >= 0 && first().isBelow(bound);
  }

  /** The cursor whose row comes first. After moving it, call {@link #replay}. */
  public RunCursor first() {
    return cursors[winner];
  }

  /** Where the merge stands in each run. */
  public List<RunPosition> positions() {
    return Stream.of(cursors).map(RunCursor::position).toList();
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
