package dev.prepage.store.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.prepage.model.StoredEntry;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Keeps all that a source gives. */
public final class CollectingSink implements RecordSink {
  public final List<StoredEntry> entries = new ArrayList<>();
  public final List<String> unreadable = new ArrayList<>();
  public final List<SourceEvent> events = new ArrayList<>();

  private final Scan scan;
  private int partition;

  public CollectingSink(Scan scan) {
    this.scan = scan;
  }

  /** Reads the whole bucket as a build does. */
  public static CollectingSink readAll(Source source) {
    var sink = new CollectingSink(source.scan());
    for (; sink.partition < sink.scan.partitions().size(); sink.partition++) {
      sink.read(sink.scan.partitions().get(sink.partition));
    }
    sink.scan.confirmComplete();
    return sink;
  }

  public void read(Partition from) {
    try (PartitionReader reader = from.open()) {
      while (reader.readBatch(this)) {}
    }
  }

  public List<String> values() {
    return entries.stream().map(entry -> new String(entry.value(), UTF_8)).toList();
  }

  @Override
  public void record(byte[] bytes, int offset, int length, long position) {
    entry(
        new StoredEntry(List.of(), Arrays.copyOfRange(bytes, offset, offset + length), null, null));
  }

  @Override
  public void entry(StoredEntry entry) {
    entries.add(entry);
  }

  @Override
  public void unreadable(long position, String cause) {
    unreadable(scan.place(partition, position), cause);
  }

  @Override
  public void unreadable(String key, String cause) {
    unreadable.add(key + ": " + cause);
  }

  @Override
  public void tooLarge(long position) {
    unreadable(position, "too large");
  }

  @Override
  public void count(SourceEvent event) {
    events.add(event);
  }
}
