package dev.prepage.build;

import dev.prepage.store.source.SourceEvent;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * How the read of the bucket went.
 *
 * @param events how often it met each thing besides entries, in the order of their names
 */
public record ReadReport(List<PartitionReport> partitions, Map<SourceEvent, Long> events) {
  static final ReadReport NONE = new ReadReport(List.of(), Map.of());

  public ReadReport {
    var byName = new TreeMap<SourceEvent, Long>(Comparator.comparing(SourceEvent::name));
    byName.putAll(events);
    events = Collections.unmodifiableMap(byName);
  }

  /** Keys that held only a deletion mark. */
  public long deleted() {
    return count("deleted");
  }

  /** Keys that were listed, but gone when read. */
  public long vanished() {
    return count("vanished");
  }

  /** Keys with several values, of which one was chosen. */
  public long siblings() {
    return count("siblings");
  }

  /** Files that the given folders passed over. */
  public long skippedFiles() {
    return count("skippedFiles");
  }

  private long count(String name) {
    return events.getOrDefault(new SourceEvent(name, ""), 0L);
  }
}
