package dev.prepage.store.tree;

import static java.util.concurrent.CompletableFuture.completedFuture;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/**
 * Searches one stored tree. With its branches at hand, each operation is one round trip.
 *
 * @param nodes fails for a node that is lost or damaged
 */
public record Tree(NodeRef root, KeyRest rest, Function<NodeRef, CompletableFuture<Node>> nodes) {
  public long size() {
    return root.rows();
  }

  /** How many rows have a smaller key. */
  public CompletableFuture<Long> rank(byte[] key) {
    return rank(root, 0, key);
  }

  /** The rows from one rank up to, but without, another. Both must be within the size. */
  public CompletableFuture<List<Row>> rows(long from, long to) {
    return from >= to ? completedFuture(List.of()) : rows(root, from, to);
  }

  /** In a tree whose keys are distinct. */
  public CompletableFuture<Optional<Row>> find(byte[] key) {
    return find(root, key);
  }

  private CompletableFuture<Long> rank(NodeRef ref, long before, byte[] key) {
    return nodes
        .apply(ref)
        .thenCompose(
            node -> {
              int below = node.countBelow(key, ref.isBlock() ? rest : KeyRest.NONE);
              return ref.isBlock() || below == 0
                  ? completedFuture(before + below)
                  : rank(node.child(below - 1), before + node.rowsBefore(below - 1), key);
            });
  }

  private CompletableFuture<List<Row>> rows(NodeRef ref, long from, long to) {
    return ref.isBlock()
        ? nodes.apply(ref).thenApply(block -> rowsOf(block, (int) from, (int) to))
        : nodes.apply(ref).thenCompose(branch -> rowsUnder(branch, from, to));
  }

  private static List<Row> rowsOf(Node block, int from, int to) {
    var rows = new ArrayList<Row>(to - from);
    for (int row = from; row < to; row++) {
      rows.add(block.row(row));
    }
    return rows;
  }

  private CompletableFuture<List<Row>> rowsUnder(Node branch, long from, long to) {
    int first = branch.childWithRow(from);
    CompletableFuture<List<Row>> rows = rowsUnder(branch, first, from, to);
    for (int child = first + 1; branch.rowsBefore(child) < to; child++) {
      rows = rows.thenCombine(rowsUnder(branch, child, from, to), Tree::append);
    }
    return rows;
  }

  private CompletableFuture<List<Row>> rowsUnder(Node branch, int child, long from, long to) {
    long start = branch.rowsBefore(child);
    long end = branch.rowsBefore(child + 1);
    return rows(branch.child(child), Math.max(from, start) - start, Math.min(to, end) - start);
  }

  private static List<Row> append(List<Row> earlier, List<Row> later) {
    earlier.addAll(later);
    return earlier;
  }

  private CompletableFuture<Optional<Row>> find(NodeRef ref, byte[] key) {
    return nodes
        .apply(ref)
        .thenCompose(
            node -> {
              if (!ref.isBlock()) {
                return find(node.child(Math.max(0, node.childFor(key))), key);
              }
              int row = node.countBelow(key, rest);
              return completedFuture(
                  node.hasKeyAt(row, key, rest) ? Optional.of(node.row(row)) : Optional.empty());
            });
  }
}
