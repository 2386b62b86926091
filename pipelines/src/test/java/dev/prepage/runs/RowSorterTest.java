package dev.prepage.runs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.prepage.model.Bytes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RowSorterTest {
  @Test
  void sortsAsUnsignedBytesWhereverTheKeysDiffer() {
    var random = new Random(1);
    var sorter = new RowSorter();
    for (int round = 0; round < 300; round++) {
      List<byte[]> keys = keys(random);
      var rows = new Bytes(0);
      var starts = new Ints();
      for (byte[] key : keys) {
        starts.add(rows.length());
        RunRow.append(rows, new Bytes(), new Bytes().append(key), 0, 0, 0, 0, -1);
      }

      int[] offsets = starts.toArray();

      sorter.sort(rows.array(), starts);

      assertThat(
              IntStream.range(0, keys.size())
                  .mapToObj(place -> keys.get(Arrays.binarySearch(offsets, sorter.rowAt(place)))))
          .containsExactlyElementsOf(keys.stream().sorted(Arrays::compareUnsigned).toList());
    }
  }

  /** Long shared stretches, few different bytes, and a closing zero so that none is a prefix. */
  private static List<byte[]> keys(Random random) {
    int longest = 1 + random.nextInt(40);
    int sameness = 1 + random.nextInt(30);
    var keys = new ArrayList<byte[]>();
    for (int count = random.nextInt(random.nextInt(20) == 0 ? 20_000 : 200); count > 0; count--) {
      var key = new byte[1 + random.nextInt(longest)];
      for (int i = 0; i < key.length - 1; i++) {
        key[i] = (byte) (random.nextInt(sameness) == 0 ? 1 + random.nextInt(255) : 0x80);
      }
      keys.add(key);
    }
    return keys;
  }
}
