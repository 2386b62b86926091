package dev.prepage.store.tree;

import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** A set of nodes, at about a bit each. */
public final class NodeSet {
  /**
   * Consecutive names of one writer's nodes.
   *
   * @param first a multiple of {@link #SIZE}
   */
  public record Batch(String generation, int part, int first) {
    public static final int SIZE = 4096;

    public static Batch of(NodeId id) {
      return new Batch(id.generation(), id.part(), id.number() - id.number() % SIZE);
    }
  }

  private final Map<Batch, BitSet> batches = new HashMap<>();

  /** Returns whether the node is new to the set. */
  public boolean add(NodeId id) {
    BitSet members = batches.computeIfAbsent(Batch.of(id), batch -> new BitSet());
    boolean added = !members.get(id.number() % Batch.SIZE);
    members.set(id.number() % Batch.SIZE);
    return added;
  }

  public void add(Batch batch, BitSet members) {
    batches.computeIfAbsent(batch, unused -> new BitSet()).or(members);
  }

  public void addAll(NodeSet others) {
    others.batches.forEach(this::add);
  }

  public NodeSet copy() {
    return writtenBy(any -> true);
  }

  /** The members that some generations wrote. */
  public NodeSet writtenBy(Predicate<String> generations) {
    var some = new NodeSet();
    batches.forEach(
        (batch, members) -> {
          if (generations.test(batch.generation)) {
            some.add(batch, members);
          }
        });
    return some;
  }

  public Set<Batch> batches() {
    return Set.copyOf(batches.keySet());
  }

  /** A copy of the members of a batch, counted from its first. */
  public BitSet membersOf(Batch batch) {
    return (BitSet) batches.getOrDefault(batch, new BitSet(0)).clone();
  }

  public NodeSet without(NodeSet others) {
    var rest = new NodeSet();
    for (Batch batch : batches.keySet()) {
      BitSet members = membersOf(batch);
      members.andNot(others.membersOf(batch));
      if (!members.isEmpty()) {
        rest.batches.put(batch, members);
      }
    }
    return rest;
  }

  public long size() {
    return batches.values().stream().mapToLong(BitSet::cardinality).sum();
  }

  public void forEach(Consumer<NodeId> action) {
    batches.keySet().forEach(batch -> idsOf(batch).forEach(action));
  }

  public List<NodeId> idsOf(Batch batch) {
    return membersOf(batch).stream()
        .mapToObj(member -> new NodeId(batch.generation, batch.part, batch.first + member))
        .toList();
  }
}
