package dev.prepage.bench;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** How long each of many operations took, in milliseconds. Thread-safe. */
final class Delays {
  interface Operation {
    void run() throws Exception;
  }

  private final List<Double> millis = new ArrayList<>();

  void time(Operation operation) throws Exception {
    long start = System.nanoTime();
    operation.run();
    double took = (System.nanoTime() - start) / 1e6;
    synchronized (this) {
      millis.add(took);
    }
  }

  static Table table(String title) {
    return new Table(title, "Count", "Median ms", "p99 ms", "Longest ms");
  }

  synchronized void addTo(Table table, String name) {
    Collections.sort(millis);
    int count = millis.size();
    table.row(
        name, count, Bench.median(millis), millis.get(count * 99 / 100), millis.get(count - 1));
  }
}
