package dev.prepage.load;

import com.dynatrace.hash4j.hashing.Hashing;
import dev.prepage.build.Phase;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Knows the last entry of each key that the input repeats. Storing the earlier ones too would make
 * a second load of the same file change the store's last-modified times.
 */
final class LastEntries {
  private final Map<String, Long> lastNumbers = new HashMap<>();

  private LastEntries() {}

  static long hash(String key) {
    return Hashing.xxh3_64().hashCharsToLong(key);
  }

  /** Hashes only narrow the search, so that a key that occurs once is not kept in memory. */
  static LastEntries of(CheckedEntries input) {
    long[] sorted = input.takeKeyHashes().toArray();
    Arrays.sort(sorted);
    long[] suspects =
        IntStream.range(1, sorted.length)
            .filter(at -> sorted[at] == sorted[at - 1])
            .mapToLong(at -> sorted[at])
            .toArray();
    var repeated = new LastEntries();
    if (suspects.length > 0) {
      input.forEach(
          Phase.CHECK,
          (number, key, value) -> {
            if (Arrays.binarySearch(suspects, hash(key)) >= 0) {
              repeated.lastNumbers.put(key, number);
            }
          });
    }
    return repeated;
  }

  boolean isLast(String key, long number) {
    Long last = lastNumbers.get(key);
    return last == null || last == number;
  }
}
