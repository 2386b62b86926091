package dev.prepage.store.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What every source must do. Each store's test extends it, for the real server and for a fake. */
public abstract class SourceContract {
  /** A new bucket that holds exactly these values by key, each {@code {"id":TEXT,"n":INTEGER}}. */
  protected abstract Source bucketOf(Map<String, String> values) throws Exception;

  @Test
  void readsEveryEntryOnce() throws Exception {
    Map<String, String> values = numbered(2_500);

    CollectingSink read = CollectingSink.readAll(bucketOf(values));

    assertThat(read.values().stream().sorted())
        .isEqualTo(values.values().stream().sorted().toList());
    assertThat(read.unreadable).isEmpty();
  }

  @Test
  void readsAnEmptyBucketAsEmpty() throws Exception {
    assertThat(CollectingSink.readAll(bucketOf(Map.of())).entries).isEmpty();
  }

  @Test
  void keepsKeysAndValuesAsTheyAre() throws Exception {
    var values = new LinkedHashMap<String, String>();
    for (String key :
        List.of("a b", "a:b", "*", "[x]", "{t}", "100%", "café", "東京", "😀", "A", "a")) {
      values.put(key, value(key, 1));
    }
    Source source = bucketOf(values);

    CollectingSink read = CollectingSink.readAll(source);

    assertThat(read.values()).containsExactlyInAnyOrderElementsOf(values.values());
    int keyParts = source.traits().keyParts();
    for (var entry : read.entries) {
      assertThat(entry.key()).hasSize(keyParts);
      if (keyParts > 0) {
        assertThat(new String(entry.value(), UTF_8)).isEqualTo(values.get(entry.key().get(0)));
      }
    }
  }

  @Test
  void partitionsTravelAndCanBeReadAgain() throws Exception {
    Map<String, String> values = numbered(300);
    Scan scan = bucketOf(values).scan();
    var read = new CollectingSink(scan);

    for (Partition partition : scan.partitions()) {
      Partition travelled = throughSerialization(partition);
      try (PartitionReader abandoned = travelled.open()) {
        abandoned.readBatch(new CollectingSink(scan));
      }
      read.read(travelled);
    }

    assertThat(read.values()).containsExactlyInAnyOrderElementsOf(values.values());
  }

  private Map<String, String> numbered(int count) {
    var values = new LinkedHashMap<String, String>();
    for (int n = 0; n < count; n++) {
      values.put("key-" + n, value("key-" + n, n));
    }
    return values;
  }

  /** A source that has only texts writes the number as one. */
  protected String value(String id, int n) {
    return "{\"id\":\"" + id + "\",\"n\":" + n + "}";
  }

  private static Partition throughSerialization(Partition partition) throws Exception {
    var bytes = new ByteArrayOutputStream();
    try (var out = new ObjectOutputStream(bytes)) {
      out.writeObject(partition);
    }
    try (var in = new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray()))) {
      return (Partition) in.readObject();
    }
  }
}
