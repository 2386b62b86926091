package dev.prepage.runs;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Chooses which files to merge, so that no more are left than a task can read side by side. Each
 * task reads a slice of every file, so without this the reads would grow with the square of the
 * bucket. Only neighbours are merged, which keeps the input order, and no more of them than needed.
 */
public final class MergeGroups {
  private MergeGroups() {}

  /** The groups to merge, which begin with the first file. None if the files are few enough. */
  public static <F> List<List<F>> of(List<F> files, int mostFiles) {
    // Larger groups leave more files untouched, and smaller ones keep more workers busy.
    int size = Math.max(Math.max(2, mostFiles / 8), (files.size() + mostFiles - 1) / mostFiles);
    var groups = new ArrayList<List<F>>();
    for (int from = 0, excess = files.size() - mostFiles; excess > 0; ) {
      int taken = Math.min(size, excess + 1);
      groups.add(List.copyOf(files.subList(from, from + taken)));
      from += taken;
      excess -= taken - 1;
    }
    return groups;
  }

  /** The files that are left, once each of their groups is merged. */
  public static <F> List<F> after(List<F> files, int mostFiles, List<F> merged) {
    int taken = of(files, mostFiles).stream().mapToInt(List::size).sum();
    return Stream.concat(merged.stream(), files.stream().skip(taken)).toList();
  }

  /** Merges one group, in several levels if it is itself too large to read side by side. */
  public static <F> F mergeAll(List<F> group, int mostFiles, Function<List<F>, F> merge) {
    List<F> merged =
        of(group, mostFiles).stream().map(part -> mergeAll(part, mostFiles, merge)).toList();
    return merge.apply(after(group, mostFiles, merged));
  }
}
