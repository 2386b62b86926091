package dev.prepage.store.riak;

import static dev.prepage.store.riak.RiakBuckets.posts;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.prepage.store.source.BucketMovedException;
import dev.prepage.store.source.CollectingSink;
import dev.prepage.store.source.Source;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Reads of a cluster in which some replicas missed writes, as after the restart of a node. */
class LaggingReplicasTest {
  private static final String FOLDING = "?read=folds";
  private static final int ENTRIES = 200;
  private static final int READS = 10;

  private final Map<String, String> expected = new TreeMap<>();

  @ParameterizedTest
  @CsvSource({
    "leveled,'',1",
    "leveled,'',2",
    "leveled,?read=folds,1",
    "bitcask,'',1",
    "bitcask,'',2"
  })
  void noReadLacksAKeyOrHasAnOldValue(String backend, String query, int lagging) throws Exception {
    try (FakeRiak riak = backend.equals("leveled") ? FakeRiak.leveled() : FakeRiak.bitcask();
        RiakWire wire = filledLongAgo(riak)) {
      riak.letReplicasLag(lagging);
      put(wire, "new", "1");
      put(wire, "k7", "2");
      wire.delete("k8", null);
      expected.remove("k8");

      for (int read = 0; read < READS; read++) {
        assertThat(readAsABuildDoes(RiakSource.open(posts(riak.uri() + query))))
            .isEqualTo(expected);
      }
    }
  }

  @Test
  void foldsGiveUpOnceAReplicaLacksAKey() throws Exception {
    try (FakeRiak riak = FakeRiak.leveled();
        RiakWire wire = filledLongAgo(riak)) {
      riak.letReplicasLag(1);
      put(wire, "new", "1");

      assertThatThrownBy(() -> RiakBuckets.read(riak.uri() + FOLDING))
          .isInstanceOf(BucketMovedException.class)
          .hasMessageContainingAll("\"new\"", "handoff");
    }
  }

  @Test
  void aSourceFoldsAgainAfterACompleteRead() throws Exception {
    try (FakeRiak riak = FakeRiak.leveled();
        RiakWire wire = filledLongAgo(riak)) {
      Source source = RiakSource.open(posts(riak.uri() + FOLDING));
      riak.letReplicasLag(1);
      put(wire, "new", "1");
      readAsABuildDoes(source);
      int gets = riak.requests(FakeBackend.GET);
      riak.letReplicasLag(0);

      assertThat(byKey(CollectingSink.readAll(source))).isEqualTo(expected);
      assertThat(riak.requests(FakeBackend.GET)).isEqualTo(gets).isGreaterThan(ENTRIES);
    }
  }

  @Test
  void writesDuringAReadAreNotTakenForLag() throws Exception {
    try (FakeRiak riak = FakeRiak.leveled();
        RiakWire wire = filledLongAgo(riak)) {
      riak.backdate(Duration.ZERO);
      var writes = new AtomicInteger();
      riak.misbehave(
          FakeBackend.INDEX,
          Integer.MAX_VALUE,
          (request, frames) -> {
            int n = writes.incrementAndGet();
            try {
              wire.put("k" + n + "-new", "1");
              wire.put("k" + n, "2");
              wire.delete("k" + (100 + n), null);
              riak.backend.reap("k" + (150 + n));
            } catch (IOException e) {
              throw new UncheckedIOException(e);
            }
            return frames;
          });

      Map<String, String> read = byKey(RiakBuckets.read(riak.uri() + FOLDING));

      assertThat(read).containsEntry("k99", "99").containsEntry("k10", "2");
      assertThat(read).doesNotContainKeys("k105", "k155");
    }
  }

  private RiakWire filledLongAgo(FakeRiak riak) throws IOException {
    riak.backdate(Duration.ofMinutes(1));
    var wire = new RiakWire(posts(riak.uri()));
    for (int n = 0; n < ENTRIES; n++) {
      put(wire, "k" + n, String.valueOf(n));
    }
    return wire;
  }

  private void put(RiakWire wire, String key, String value) throws IOException {
    wire.put(key, value);
    expected.put(key, value);
  }

  private static Map<String, String> readAsABuildDoes(Source source) {
    try {
      return byKey(CollectingSink.readAll(source));
    } catch (BucketMovedException lagging) {
      return byKey(CollectingSink.readAll(source));
    }
  }

  private static Map<String, String> byKey(CollectingSink read) {
    return read.entries.stream()
        .collect(
            Collectors.toMap(
                entry -> entry.key().get(0), entry -> new String(entry.value(), UTF_8)));
  }
}
