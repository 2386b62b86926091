package dev.prepage.store.pages;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.prepage.store.redis.Attempts;
import dev.prepage.store.redis.Redis;
import dev.prepage.store.tree.NodeSet;
import dev.prepage.store.tree.NodeSet.Batch;
import io.lettuce.core.RedisFuture;
import java.util.ArrayList;
import java.util.Base64;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;

/**
 * The names of all the nodes that a listing may have in Redis, as a bitmap for each batch. A name
 * is recorded before its node is written, and stays until that is freed. So every node can be found
 * without a scan, even if its build was killed or the branch above it is lost.
 */
record NodeRecords(Redis redis, ListingKeys keys) {
  private static final int BATCHES_PER_COMMAND = 256;

  NodeSet read() {
    var nodes = new NodeSet();
    Attempts.patiently(() -> redis.await(redis.commands().hgetall(hash())))
        .forEach(
            (field, bitmap) -> {
              String[] name = new String(field, UTF_8).split(":", -1);
              nodes.add(
                  new Batch(name[0], Integer.parseInt(name[1]), Integer.parseInt(name[2])),
                  BitSet.valueOf(Base64.getDecoder().decode(bitmap)));
            });
    return nodes;
  }

  /** Records the names of one writer from 0 up to a count. Needs no lease. */
  RedisFuture<Long> note(String generation, int part, int count) {
    var fields = new IdentityHashMap<byte[], byte[]>();
    for (int first = 0; first < count; first += Batch.SIZE) {
      var members = new BitSet();
      members.set(0, Math.min(Batch.SIZE, count - first));
      fields.put(
          field(new Batch(generation, part, first)).getBytes(UTF_8), text(members).getBytes(UTF_8));
    }
    return redis.commands().hset(hash(), fields);
  }

  /** Makes the records, which were read as one set, hold another. */
  void replace(NodeSet recorded, NodeSet wanted, Lease lease) {
    var batches = new HashSet<>(recorded.batches());
    batches.addAll(wanted.batches());
    var changes = new ArrayList<String>();
    for (Batch batch : batches) {
      BitSet members = wanted.membersOf(batch);
      if (!members.equals(recorded.membersOf(batch))) {
        Collections.addAll(changes, field(batch), text(members));
      }
    }
    for (int from = 0; from < changes.size(); from += 2 * BATCHES_PER_COMMAND) {
      int to = Math.min(changes.size(), from + 2 * BATCHES_PER_COMMAND);
      lease.run("noteNodes", changes.subList(from, to).toArray(String[]::new));
    }
  }

  /** The nodes that one generation wrote. */
  NodeSet of(String generation) {
    return read().writtenBy(generation::equals);
  }

  void forget(String generation) {
    byte[][] fields =
        of(generation).batches().stream()
            .map(batch -> field(batch).getBytes(UTF_8))
            .toArray(byte[][]::new);
    if (fields.length > 0) {
      redis.await(redis.commands().hdel(hash(), fields));
    }
  }

  private static String field(Batch batch) {
    return batch.generation() + ":" + batch.part() + ":" + batch.first();
  }

  private static String text(BitSet members) {
    return Base64.getEncoder().encodeToString(members.toByteArray());
  }

  private byte[] hash() {
    return keys.nodeRecords().getBytes(UTF_8);
  }
}
