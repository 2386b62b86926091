package dev.prepage.store.overlay;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;

import dev.prepage.store.layout.Ranked;
import dev.prepage.store.layout.Rows;
import dev.prepage.store.overlay.SortedRows.Update;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class EditedRowsTest {
  private static final int KEYS = 6000;
  private static final byte[] NO_GROUP = {};

  private final TreeMap<Integer, String> expected = new TreeMap<>();
  private final List<Integer> built = new ArrayList<>();
  private SortedRows<Edit<String>> edits = SortedRows.empty();
  private long rowsFetched;

  private final Ranked<String> base =
      new Ranked<>() {
        @Override
        public CompletableFuture<Long> rank(byte[] key) {
          return completedFuture(builtBefore(ByteBuffer.wrap(key).getInt()));
        }

        @Override
        public CompletableFuture<Rows<String>> rows(long from, int count) {
          rowsFetched += count;
          List<String> rows =
              built.stream().skip(from).limit(count).map(n -> "built " + n).toList();
          return completedFuture(new Rows<>(rows, built.size()));
        }
      };

  @BeforeEach
  void build() {
    IntStream.range(0, KEYS).filter(n -> n % 3 != 0).forEach(built::add);
    built.forEach(n -> expected.put(n, "built " + n));
  }

  @Test
  void anyEditsReadAsASortedMapDoes() {
    var random = new Random(19);
    for (int round = 0; round < 60; round++) {
      var updates = new ArrayList<Update<Edit<String>>>();
      int first = random.nextInt(KEYS);
      int kind = random.nextInt(6);
      for (int i = random.nextInt(round % 5 == 0 ? 2000 : 5); i >= 0; i--) {
        updates.add(
            kind < 3
                ? change((first + i) % KEYS, kind)
                : change(random.nextInt(KEYS), random.nextInt(3)));
      }
      SortedRows<Edit<String>> before = edits;
      List<String> wasRead = rows().rows(0, KEYS).join().list();
      edits = edits.with(updates);

      assertThat(new EditedRows<>(base, before, NO_GROUP).rows(0, KEYS).join().list())
          .isEqualTo(wasRead);
      assertReads(random);
    }
  }

  @Test
  void aLongRunOfHiddenRowsIsNotFetched() {
    edits =
        edits.with(new ArrayList<>(IntStream.range(5, 5000).mapToObj(n -> change(n, 0)).toList()));

    assertThat(rows().rows(0, 5).join().list())
        .containsExactly("built 1", "built 2", "built 4", "built 5000", "built 5002");
    assertThat(rowsFetched).isEqualTo(5);
  }

  private void assertReads(Random random) {
    List<String> all = List.copyOf(expected.values());
    assertThat(rows().rows(0, KEYS).join()).isEqualTo(new Rows<>(all, all.size()));
    assertThat(rows().rows(Long.MAX_VALUE, 20).join()).isEqualTo(new Rows<>(List.of(), all.size()));
    for (int read = 0; read < 30; read++) {
      int from = random.nextInt(all.size() + 10);
      int count = random.nextInt(40);
      assertThat(rows().rows(from, count).join().list())
          .isEqualTo(all.stream().skip(from).limit(count).toList());

      int n = random.nextInt(KEYS);
      long rank = expected.headMap(n).size();
      assertThat(rows().rank(key(n)).join()).isEqualTo(rank);
      if (expected.containsKey(n)) {
        boolean kept = expected.get(n).startsWith("built");
        assertThat(kept ? rows().rankOfKept(builtBefore(n)) : rows().rankOfAdded(key(n)))
            .isEqualTo(rank);
      }
    }
  }

  /** Kind 0 removes, 1 puts, and 2 takes the edit back. */
  private Update<Edit<String>> change(int n, int kind) {
    boolean isBuilt = n % 3 != 0;
    String row = kind == 1 ? "put " + n : kind == 2 && isBuilt ? "built " + n : null;
    expected.compute(n, (key, old) -> row);
    boolean differs = kind == 1 || (kind == 0 && isBuilt);
    return new Update<>(key(n), differs ? new Edit<>(key(n), builtBefore(n), isBuilt, row) : null);
  }

  private EditedRows<String> rows() {
    return new EditedRows<>(base, edits, NO_GROUP);
  }

  private long builtBefore(int n) {
    int found = Collections.binarySearch(built, n);
    return found < 0 ? -found - 1 : found;
  }

  private static byte[] key(int n) {
    return ByteBuffer.allocate(4).putInt(n).array();
  }
}
