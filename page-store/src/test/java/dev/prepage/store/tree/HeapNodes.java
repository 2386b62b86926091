package dev.prepage.store.tree;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.prepage.model.Bytes;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Keeps nodes in a map. */
final class HeapNodes implements NodeSource, NodeSink {
  final Map<NodeId, byte[]> stored = new HashMap<>();
  final NodeDecoder decoder = new NodeDecoder();
  private int written;

  @Override
  public NodeId store(Bytes frame) {
    var id = new NodeId("generation", 0, written++);
    stored.put(id, frame.toArray());
    return id;
  }

  @Override
  public List<Optional<Node>> fetch(List<NodeRef> refs) {
    return refs.stream()
        .map(
            ref ->
                Optional.ofNullable(stored.get(ref.id()))
                    .flatMap(bytes -> decoder.decode(ref, bytes)))
        .toList();
  }

  BaseTree noBase() {
    return new BaseTree(Optional.empty(), Set.of(), this);
  }

  BaseTree base(NodeRef root, NodeId... lost) {
    return new BaseTree(Optional.of(root), Set.of(lost), this);
  }

  Tree tree(NodeRef root, KeyRest rest) {
    return new Tree(root, rest, ref -> completedFuture(fetch(List.of(ref)).get(0).orElseThrow()));
  }
}
