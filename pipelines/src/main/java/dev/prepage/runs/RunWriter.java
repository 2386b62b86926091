package dev.prepage.runs;

import dev.prepage.model.PrepageException;
import dev.prepage.temp.TempOutput;
import dev.prepage.temp.TempStore;
import java.util.ArrayList;
import java.util.List;

/** Writes the rows and items of a run, which come in order, and takes samples on the way. */
final class RunWriter implements AutoCloseable {
  private final TempOutput rowsOut;
  private final TempOutput itemsOut;
  private final List<Sample> samples = new ArrayList<>();
  private final long sampleSpacing;
  private long nextSample;

  RunWriter(TempStore temp, long itemBytes, int wantedSamples) {
    sampleSpacing = itemBytes / wantedSamples + 1;
    rowsOut = new TempOutput(temp, "rows");
    try {
      itemsOut = new TempOutput(temp, "items");
    } catch (PrepageException e) {
      rowsOut.close();
      throw e;
    }
  }

  void add(byte[] rows, int row, byte[] items, int item) {
    int itemLength = RunRow.itemLength(rows, row);
    if (rowsOut.position() == 0) {
      // Runs are alike, so samples at the same places in each would crowd around a few keys.
      nextSample = Math.floorMod(RunRow.hash(rows, row), sampleSpacing);
    }
    long beyond = itemsOut.position() + itemLength - nextSample;
    if (beyond > 0) {
      sample(RunRow.key(rows, row), Math.floorDiv(beyond - 1, sampleSpacing) + 1);
    }
    rowsOut.write(rows, row, RunRow.length(rows, row));
    itemsOut.write(items, item, itemLength);
  }

  /** The run, if nothing more is added. */
  Run run(int entries) {
    return new Run(rowsOut.file(), itemsOut.file(), entries, null, List.copyOf(samples));
  }

  @Override
  public void close() {
    try (rowsOut) {
      itemsOut.close();
    }
  }

  private void sample(byte[] key, long spacings) {
    var position = new RunPosition(rowsOut.position(), itemsOut.position());
    samples.add(new Sample(key, spacings * sampleSpacing, position));
    nextSample += spacings * sampleSpacing;
  }
}
