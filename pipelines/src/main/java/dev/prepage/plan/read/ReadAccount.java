package dev.prepage.plan.read;

import dev.prepage.model.entry.Observations;
import dev.prepage.store.source.SourceEvent;
import dev.prepage.temp.ValueFile;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The account of what was read for one listing, from one partition or, added up, from all. */
public final class ReadAccount implements Serializable {
  static final int REJECTS_SHOWN = 5;
  private static final long serialVersionUID = 1;

  /** The entries in a partition, and the time that they took. */
  public record Effort(long entries, long nanos) implements Serializable {
    Effort plus(Effort other) {
      return new Effort(entries + other.entries, nanos + other.nanos);
    }
  }

  final Observations observations;
  final SortedMap<Integer, Effort> partitions = new TreeMap<>();
  final Map<SourceEvent, Long> events = new HashMap<>();
  final List<Reject> firstRejects = new ArrayList<>();
  final List<ValueFile<Reject[]>> allRejects = new ArrayList<>();
  long read;
  long rejected;
  long duplicates;
  long filtered;
  long ungrouped;
  boolean cutShort;

  ReadAccount(Observations observations) {
    this.observations = observations;
  }

  void count(SourceEvent event) {
    events.merge(event, 1L, Long::sum);
  }

  /** The parts come in input order. */
  static ReadAccount sum(Stream<ReadAccount> parts) {
    var sum = new ReadAccount(new Observations());
    parts.forEach(sum::add);
    return sum;
  }

  /** A copy in which these entries, of which some were filtered or ungrouped, are duplicates. */
  public ReadAccount withDuplicates(long all, long wereFiltered, long wereUngrouped) {
    ReadAccount copy = sum(Stream.of(this));
    copy.duplicates = all;
    copy.filtered -= wereFiltered;
    copy.ungrouped -= wereUngrouped;
    return copy;
  }

  private void add(ReadAccount later) {
    observations.add(later.observations);
    later.partitions.forEach((number, effort) -> partitions.merge(number, effort, Effort::plus));
    later.events.forEach((event, count) -> events.merge(event, count, Long::sum));
    later.firstRejects.stream()
        .limit(REJECTS_SHOWN - firstRejects.size())
        .forEach(firstRejects::add);
    allRejects.addAll(later.allRejects);
    read += later.read;
    rejected += later.rejected;
    filtered += later.filtered;
    ungrouped += later.ungrouped;
    cutShort |= later.cutShort;
  }

  public Observations observations() {
    return observations;
  }

  public SortedMap<Integer, Effort> partitions() {
    return partitions;
  }

  public Map<SourceEvent, Long> events() {
    return events;
  }

  public List<Reject> firstRejects() {
    return firstRejects;
  }

  /** In input order, a batch to a file. Kept only for a listing that asks for them. */
  public List<ValueFile<Reject[]>> allRejects() {
    return allRejects;
  }

  public long read() {
    return read;
  }

  public long rejected() {
    return rejected;
  }

  public long duplicates() {
    return duplicates;
  }

  public long filtered() {
    return filtered;
  }

  public long ungrouped() {
    return ungrouped;
  }

  /** Whether a read stopped early, because its rejects already ruled out publishing. */
  public boolean cutShort() {
    return cutShort;
  }
}
