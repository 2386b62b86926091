package dev.prepage.build;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.prepage.model.EntryTraits;
import dev.prepage.store.source.EntrySink;
import dev.prepage.store.source.Partition;
import dev.prepage.store.source.PartitionReader;
import dev.prepage.store.source.RecordSink;
import dev.prepage.store.source.Scan;
import dev.prepage.store.source.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** A bucket of JSON texts, split as a test likes. */
record MemorySource(List<List<String>> parts) implements Source {
  static MemorySource of(String... values) {
    return new MemorySource(List.of(List.of(values)));
  }

  static MemorySource inParts(List<PlainSort.Post> posts, int partSize) {
    var parts = new ArrayList<List<String>>();
    for (int from = 0; from < posts.size(); from += partSize) {
      List<PlainSort.Post> part = posts.subList(from, Math.min(posts.size(), from + partSize));
      parts.add(part.stream().map(PlainSort.Post::json).toList());
    }
    return new MemorySource(parts);
  }

  /** Entries {@code {"id":0,"n":0}} and so on. */
  static MemorySource numbered(int count) {
    return of(
        IntStream.range(0, count)
            .mapToObj(n -> "{\"id\":" + n + ",\"n\":" + n + "}")
            .toArray(String[]::new));
  }

  @Override
  public EntryTraits traits() {
    return EntryTraits.VALUES_ONLY;
  }

  @Override
  public Scan scan() {
    var partitions = new ArrayList<Partition>();
    parts.forEach(
        values -> partitions.add(new Part("part " + partitions.size(), List.copyOf(values))));
    return () -> partitions;
  }

  private record Part(String name, List<String> values) implements Partition, PartitionReader {
    @Override
    public PartitionReader open() {
      return this;
    }

    @Override
    public boolean readBatch(EntrySink sink) {
      for (int i = 0; i < values.size(); i++) {
        byte[] value = values.get(i).getBytes(UTF_8);
        RecordSink.of(sink).record(value, 0, value.length, i + 1);
      }
      return false;
    }

    @Override
    public void close() {}
  }
}
