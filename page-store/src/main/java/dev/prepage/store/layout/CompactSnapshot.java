package dev.prepage.store.layout;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.prepage.model.Bytes;
import dev.prepage.model.json.JsonSpan;
import dev.prepage.model.order.OrderKeys;
import dev.prepage.model.page.CompactTrees;
import dev.prepage.model.page.GroupTotal;
import dev.prepage.model.page.Item;
import dev.prepage.model.page.StoredMeta;
import dev.prepage.store.layout.NodeCache.Span;
import dev.prepage.store.pages.ListingKeys;
import dev.prepage.store.tree.GroupRow;
import dev.prepage.store.tree.IndexRow;
import dev.prepage.store.tree.KeyRest;
import dev.prepage.store.tree.NodeRef;
import dev.prepage.store.tree.Row;
import dev.prepage.store.tree.Tree;
import dev.prepage.store.tree.TreeKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** A generation that is stored as trees of blocks. */
public final class CompactSnapshot implements Snapshot {
  private static final byte[] NO_PREFIX = new byte[0];

  private final ListingKeys keys;
  private final StoredMeta meta;
  private final NodeCache cache;
  private final NodeRef entries;
  private final Optional<NodeRef> groups;
  private final Optional<NodeRef> index;

  public CompactSnapshot(ListingKeys keys, StoredMeta meta, NodeCache cache) {
    this.keys = keys;
    this.meta = meta;
    this.cache = cache;
    CompactTrees trees = requireNonNull(meta.trees());
    entries = NodeRef.parse(trees.entriesRoot());
    groups = TreeKind.GROUPS.rootIn(trees);
    index = TreeKind.INDEX.rootIn(trees);
  }

  @Override
  public StoredMeta meta() {
    return meta;
  }

  @Override
  public Ranked<JsonSpan> entries(Fetcher fetcher, List<String> group) {
    Tree tree = entryTree(fetcher);
    byte[] prefix = group.isEmpty() ? NO_PREFIX : OrderKeys.ofParts(group);
    return new Stretch<>(tree, prefix, span(tree, group, prefix), CompactSnapshot::item);
  }

  @Override
  public Ranked<GroupTotal> groups(Fetcher fetcher) {
    var tree = new Tree(groups.orElseThrow(), KeyRest.NONE, new ReadNodes(fetcher, keys, cache));
    return new Stretch<>(tree, NO_PREFIX, whole(tree), GroupRow::read);
  }

  /** One round trip for the keys' blocks of the index, and one for the blocks of their entries. */
  @Override
  public CompletableFuture<List<Optional<Found>>> find(Fetcher fetcher, List<List<String>> wanted) {
    Tree tree = entryTree(fetcher);
    return lookUp(fetcher, wanted.stream().map(OrderKeys::ofParts).toList())
        .thenCompose(rows -> Futures.all(rows.stream().map(row -> find(tree, row)).toList()));
  }

  /** The index's row for each key, as {@code OrderKeys} encodes it. */
  public CompletableFuture<List<Optional<IndexRow>>> lookUp(Fetcher fetcher, List<byte[]> wanted) {
    var tree = new Tree(index.orElseThrow(), IndexRow.KEY, new ReadNodes(fetcher, keys, cache));
    return Futures.all(
        wanted.stream()
            .map(key -> tree.find(IndexRow.treeKey(key)).thenApply(row -> row.map(IndexRow::read)))
            .toList());
  }

  /** The entries of all groups, by group and then by order. It serves one read. */
  public Tree entryTree(Fetcher fetcher) {
    return new Tree(entries, this::orderOf, new ReadNodes(fetcher, keys, cache));
  }

  private CompletableFuture<Optional<Found>> find(Tree tree, Optional<IndexRow> indexed) {
    if (indexed.isEmpty() || indexed.get().groups().isEmpty()) {
      return completedFuture(Optional.empty());
    }
    IndexRow row = indexed.get();
    List<CompletableFuture<Found.Rank>> ranks =
        row.groups().stream().map(group -> rank(tree, group, row.order())).toList();
    return tree.find(join(row.groups().get(0), row.order()))
        .thenApply(entry -> item(entry.orElseThrow(Item::damaged)))
        .thenCombine(Futures.all(ranks), (item, all) -> Optional.of(new Found(item, all)));
  }

  private CompletableFuture<Found.Rank> rank(Tree tree, byte[] prefix, byte[] order) {
    List<String> group = OrderKeys.parts(prefix, 0, prefix.length);
    return new Stretch<>(tree, prefix, span(tree, group, prefix), CompactSnapshot::item)
        .rank(order)
        .thenApply(before -> new Found.Rank(group, before));
  }

  private CompletableFuture<Span> span(Tree tree, List<String> group, byte[] prefix) {
    if (group.isEmpty()) {
      return whole(tree);
    }
    byte[] after = prefix.clone();
    after[after.length - 1]++; // Its last part ends with a zero.
    return cache.span(
        meta.generation(), group, () -> tree.rank(prefix).thenCombine(tree.rank(after), Span::new));
  }

  private static CompletableFuture<Span> whole(Tree tree) {
    return completedFuture(new Span(0, tree.size()));
  }

  private byte[] orderOf(Row row) {
    return meta.ordering().keyOf(row.bytes(), row.valueStart(), row.valueEnd() - row.valueStart());
  }

  private static JsonSpan item(Row row) {
    return new JsonSpan(row.bytes(), row.valueStart(), row.valueEnd());
  }

  private static byte[] join(byte[] prefix, byte[] rest) {
    return new Bytes(prefix.length + rest.length).append(prefix).append(rest).array();
  }

  /** The rows of a tree whose keys have one prefix. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Stretch<T>(
      Tree tree, byte[] prefix, CompletableFuture<Span> span, Function<Row, T> decode)
      implements Ranked<T> {

    @Override
    public CompletableFuture<Long> rank(byte[] key) {
      return tree.rank(join(prefix, key)).thenCombine(span, (rank, all) -> rank - all.from());
    }

    @Override
    public CompletableFuture<Rows<T>> rows(long from, int count) {
      return span.thenCompose(
          all -> {
            long start = all.from() + from;
            return tree.rows(start, Math.min(all.to(), start + count))
                .thenApply(rows -> new Rows<>(decodeAll(rows), all.to() - all.from()));
          });
    }

    private List<T> decodeAll(List<Row> rows) {
      var decoded = new ArrayList<T>(rows.size());
      rows.forEach(row -> decoded.add(decode.apply(row)));
      return decoded;
    }
  }
}
