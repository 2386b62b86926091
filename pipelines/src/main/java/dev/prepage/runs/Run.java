package dev.prepage.runs;

import dev.prepage.temp.TempFile;
import java.io.Serializable;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A sorted block of entries.
 *
 * @param rows a {@link RunRow row} for each entry in each of its groups, in order
 * @param items for each row, the entry as it stands in a page
 * @param entries how many entries it numbers, those without a row included
 * @param mask one bit for each entry, set if another entry with its key replaces it
 * @param samples in order
 */
public record Run(
    TempFile rows, TempFile items, int entries, @Nullable TempFile mask, List<Sample> samples)
    implements Serializable {
  public Run masked(TempFile newMask) {
    return new Run(rows, items, entries, newMask, samples);
  }

  public Run withoutSamples() {
    return new Run(rows, items, entries, mask, List.of());
  }

  public RunPosition end() {
    return new RunPosition(rows.length(), items.length());
  }

  public Stream<TempFile> files() {
    return Stream.concat(Stream.of(rows, items), Stream.ofNullable(mask));
  }

  public RunSlice whole() {
    return new RunSlice(this, RunPosition.START, end());
  }

  /** The stretch between two samples that holds all rows from one key up to another. */
  public RunSlice around(byte[] from, byte[] to) {
    int first = samplesBelow(from);
    int last = samplesBelow(to);
    return new RunSlice(
        withoutSamples(),
        first == 0 ? RunPosition.START : samples.get(first - 1).position(),
        last == samples.size() ? end() : samples.get(last).position());
  }

  private int samplesBelow(byte[] key) {
    // Never finding a match gives the place before all samples that equal the key.
    return -1
        - Collections.binarySearch(
            samples,
            new Sample(key, 0, RunPosition.START),
            (sample, wanted) -> Sample.BY_KEY.compare(sample, wanted) < 0 ? -1 : 1);
  }
}
