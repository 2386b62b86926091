package dev.prepage.store.tree;

import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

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

  public boolean contains(NodeId id) {
    BitSet members = batches.get(Batch.of(id));
    return members != null && members.get(id.number() % Batch.SIZE);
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
    batches.forEach(
        (batch, members) -> {
          for (int at = members.nextSetBit(0); at >= 0; at = members.nextSetBit(at + 1)) {
            action.accept(new NodeId(batch.generation, batch.part, batch.first + at));
          }
        });
  }
}
