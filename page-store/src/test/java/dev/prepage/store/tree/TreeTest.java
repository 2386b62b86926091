package dev.prepage.store.tree;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.prepage.model.Bytes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TreeTest {
  private record Pair(String key, String value) {}

  private final HeapNodes nodes = new HeapNodes();
  private final Random random = new Random(18);

  @Test
  void ranksAndRowsAreThoseOfASortedList() {
    for (int size : new int[] {0, 1, 2, 30, 700, 20_000}) {
      List<Pair> pairs = pairs(size, size / 2 + 1);
      Tree tree = nodes.tree(build(pairs, nodes.noBase(), 3), KeyRest.NONE);

      assertThat(tree.size()).isEqualTo(size);
      assertThat(read(tree, 0, size)).isEqualTo(pairs);
      for (int probe = 0; probe < 50; probe++) {
        String key = key(random.nextInt(size / 2 + 2)).substring(0, random.nextInt(6, 9));
        long below = pairs.stream().filter(pair -> pair.key.compareTo(key) < 0).count();
        assertThat(tree.rank(key.getBytes(UTF_8)).join()).isEqualTo(below);
        int to = (int) Math.min(size, below + random.nextInt(100));
        assertThat(read(tree, below, to)).isEqualTo(pairs.subList((int) below, to));
        assertThat(tree.find(key.getBytes(UTF_8)).join().isPresent())
            .isEqualTo(below < size && pairs.get((int) below).key.equals(key));
      }
    }
  }

  @Test
  void theSameRowsGiveTheSameTreeHoweverTheWorkIsSplit() {
    List<Pair> pairs =
        IntStream.range(0, 40_000).mapToObj(number -> new Pair(key(number), value())).toList();
    NodeRef root = build(pairs, nodes.noBase(), 0);
    int written = nodes.stored.size();

    assertThat(root.height()).isGreaterThan(1);
    for (int parts : new int[] {1, 2, 7, 300}) {
      assertThat(build(pairs, nodes.base(root), parts)).isEqualTo(root);
    }
    assertThat(nodes.stored).hasSize(written);
  }

  @Test
  void oneNewRowWritesOnePath() {
    List<Pair> pairs = pairs(40_000, 10_000_000);
    NodeRef before = build(pairs, nodes.noBase(), 4);
    int written = nodes.stored.size();
    pairs.add(20_000, new Pair(pairs.get(19_999).key + "!", "new"));

    NodeRef after = build(pairs, nodes.base(before), 5);

    assertThat(read(nodes.tree(after, KeyRest.NONE), 0, pairs.size())).isEqualTo(pairs);
    assertThat(nodes.stored.size() - written).isBetween(after.height() + 1, after.height() + 6);
    assertThat(new Reach(nodes).add(List.of(before)).add(List.of(after)).bytes())
        .isEqualTo(nodes.stored.values().stream().mapToLong(frame -> frame.length).sum());
  }

  @Test
  void equalRowsStandInNodesOfTheirOwn() {
    var pairs = new ArrayList<Pair>();
    for (int key = 0; key < 8; key++) {
      pairs.addAll(Collections.nCopies(3_000, new Pair(key(key), "x".repeat(400))));
    }
    NodeRef first = build(pairs, nodes.noBase(), 0);
    NodeRef second = build(pairs, nodes.base(first), 9);

    assertThat(new Reach(nodes).add(List.of(second)).bytes()).isEqualTo(second.bytes());
    Tree tree = nodes.tree(second, KeyRest.NONE);
    assertThat(tree.rank(key(5).getBytes(UTF_8)).join()).isEqualTo(15_000);
    assertThat(read(tree, 0, pairs.size())).isEqualTo(pairs);
  }

  @Test
  void aLostNodeIsWrittenAgainWithThoseAboveIt() {
    List<Pair> pairs = pairs(5_000, 10_000_000);
    NodeRef root = build(pairs, nodes.noBase(), 2);
    for (int round = 0; round < 20; round++) {
      var reached = new ArrayList<NodeId>();
      new Reach(nodes).add(List.of(root)).nodes().forEach(reached::add);
      NodeId lost = round == 0 ? root.id() : reached.get(random.nextInt(reached.size()));
      nodes.stored.remove(lost);

      root = build(pairs, nodes.base(root, lost), 2);

      assertThat(read(nodes.tree(root, KeyRest.NONE), 0, pairs.size())).isEqualTo(pairs);
    }
  }

  @Test
  void aValueThatWasChangedIsNoNode() {
    NodeRef root = build(pairs(3, 10), nodes.noBase(), 0);
    byte[] frame = nodes.stored.get(root.id());

    assertThat(nodes.decoder.decode(NodeRef.parse(root.text()), frame)).isPresent();
    assertThat(nodes.decoder.decode(root, Arrays.copyOf(frame, frame.length - 1))).isEmpty();
    assertThat(nodes.decoder.decode(root, new byte[0])).isEmpty();
    frame[frame.length / 2] ^= 1;
    assertThat(nodes.decoder.decode(root, frame)).isEmpty();
  }

  @Test
  void theIndexHasOneRowForAllNotesOfAKey() {
    var notes = new IndexNotes();
    for (String group : List.of("a", "b")) {
      for (int key = 0; key < 2_000; key++) {
        var note = new Bytes();
        IndexRow.appendPlace(note, bytes(key(key)), bytes(group + "order" + key), 1);
        add(notes, key, note);
      }
    }
    for (int key : new int[] {7, 5_000}) {
      var note = new Bytes();
      IndexRow.appendFacts(note, bytes(key(key)), bytes("facts"));
      add(notes, key, note);
    }
    Tree index;
    try (var builder = new TreeBuilder(nodes.noBase(), nodes)) {
      notes.drainTo(builder::add);
      assertThat(notes.placeCount()).isEqualTo(4_000);
      index = nodes.tree(builder.finish(), IndexRow.KEY);
    }

    assertThat(index.size()).isEqualTo(2_001);
    assertThat(lookUp(index, 7)).containsExactly("facts", "order7", "a", "b");
    assertThat(lookUp(index, 1_999)).containsExactly("", "order1999", "a", "b");
    assertThat(lookUp(index, 5_000)).containsExactly("facts", "");
    assertThat(index.find(IndexRow.treeKey(key(2_000).getBytes(UTF_8))).join()).isEmpty();
  }

  private static void add(IndexNotes notes, int key, Bytes note) {
    byte[] text = key(key).getBytes(UTF_8);
    notes.add(IndexRow.hashOf(text, 0, text.length), note.array(), 0, note.length());
  }

  private static List<String> lookUp(Tree index, int key) {
    IndexRow row =
        IndexRow.read(index.find(IndexRow.treeKey(key(key).getBytes(UTF_8))).join().orElseThrow());
    var fields = new ArrayList<>(List.of(row.facts(), row.order()));
    fields.addAll(row.groups());
    return fields.stream().map(field -> new String(field, UTF_8)).toList();
  }

  /** With no parts, the builder takes the rows itself. */
  private NodeRef build(List<Pair> pairs, BaseTree base, int parts) {
    try (var builder = new TreeBuilder(base, nodes)) {
      if (parts == 0) {
        pairs.forEach(pair -> builder.add(row(pair)));
      }
      int[] ends = random.ints(parts, 0, pairs.size() + 1).sorted().toArray();
      for (int part = 0, from = 0; part < parts; from = ends[part++]) {
        var written = new Bytes();
        try (var writer = new TreePart(base, nodes, written::append)) {
          int to = part == parts - 1 ? pairs.size() : ends[part];
          pairs.subList(from, to).forEach(pair -> writer.add(row(pair)));
          writer.finish();
        }
        builder.addPart(
            written.length(), (at, length, to) -> to.append(written.array(), (int) at, length));
      }
      return builder.finish();
    }
  }

  private static NewRow row(Pair pair) {
    var row = new NewRow();
    row.key().append(pair.key);
    row.value().append(pair.value);
    return row.complete(row.key().length());
  }

  private static List<Pair> read(Tree tree, long from, long to) {
    return tree.rows(from, to).join().stream()
        .map(
            row ->
                new Pair(
                    text(row.bytes(), row.prefixStart(), row.prefixEnd()),
                    text(row.bytes(), row.valueStart(), row.valueEnd())))
        .toList();
  }

  private List<Pair> pairs(int count, int keys) {
    var pairs = new ArrayList<Pair>();
    while (pairs.size() < count) {
      pairs.add(new Pair(key(random.nextInt(keys)), value()));
    }
    pairs.sort(Comparator.comparing(Pair::key));
    return pairs;
  }

  private String value() {
    return Long.toHexString(random.nextLong())
        .repeat(random.nextInt(random.nextInt(500) == 0 ? 9_000 : 60));
  }

  private static String key(int number) {
    return Integer.toString(10_000_000 + number);
  }

  private static Bytes bytes(String text) {
    return new Bytes().append(text);
  }

  private static String text(byte[] bytes, int start, int end) {
    return new String(bytes, start, end - start, UTF_8);
  }
}
