package dev.prepage.bench;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** A Markdown table that prints each row as soon as it is known. */
final class Table {
  private final String[] headings;

  Table(String... headings) {
    this.headings = headings;
    System.out.println();
    row((Object[]) headings);
    row(Arrays.stream(headings).map(heading -> "---").toArray());
  }

  /** Prints the medians of whole processes, with each one's wall time against the first's. */
  static void ofUsage(String title, Map<String, List<Usage>> results) {
    var table = new Table(title, "Wall s", "User s", "System s", "Peak MB", "Wall against first");
    double first = Usage.median(results.values().iterator().next()).wall();
    results.forEach(
        (name, runs) -> {
          Usage usage = Usage.median(runs);
          long peak = Math.round(usage.peakMegabytes());
          table.row(name, usage.wall(), usage.user(), usage.system(), peak, usage.wall() / first);
        });
  }

  void row(Object... cells) {
    var line = new StringBuilder("|");
    for (int i = 0; i < cells.length; i++) {
      String layout = i == 0 ? " %-36s |" : " %" + Math.max(3, headings[i].length()) + "s |";
      line.append(String.format(layout, text(cells[i])));
    }
    System.out.println(line);
  }

  static String text(Object cell) {
    if (cell instanceof Double number) {
      return String.format(Locale.ROOT, "%,.2f", number);
    }
    return cell instanceof Number whole
        ? String.format(Locale.ROOT, "%,d", whole.longValue())
        : cell.toString();
  }
}
