package dev.prepage.bench;

import java.util.List;
import java.util.function.Function;

/** What a process cost, in seconds and resident megabytes, and what it printed. */
record Usage(double wall, double user, double system, double peakMegabytes, String out) {
  /** The median of each figure. */
  static Usage median(List<Usage> runs) {
    return new Usage(
        median(runs, Usage::wall),
        median(runs, Usage::user),
        median(runs, Usage::system),
        median(runs, Usage::peakMegabytes),
        runs.get(0).out());
  }

  private static double median(List<Usage> runs, Function<Usage, Double> figure) {
    return Bench.median(runs.stream().map(figure).toList());
  }
}
