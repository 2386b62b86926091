package dev.prepage.store.pages;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.prepage.model.Bytes;
import dev.prepage.store.redis.Attempts;
import dev.prepage.store.redis.Redis;
import dev.prepage.store.tree.BaseTree;
import dev.prepage.store.tree.NodeId;
import dev.prepage.store.tree.NodeSet;
import dev.prepage.store.tree.NodeSink;
import dev.prepage.store.tree.TreeKind;

/**
 * Writes one part of a compact generation that is not yet published. Given the same rows, another
 * attempt at the part writes the very same nodes under the same names. For one thread.
 */
public final class NodeWriter implements NodeSink, AutoCloseable {
  private static final int ABANDON_SECONDS = 2;

  private final Redis redis;
  private final ListingKeys keys;
  private final String generation;
  private final int part;
  private final NodeRecords records;
  private final PageWriter writer;
  private int written;
  private int recorded;
  private long bytes;
  private long allowance;
  private boolean finished;

  private NodeWriter(Redis redis, ListingKeys keys, String generation, int part) {
    this.redis = redis;
    this.keys = keys;
    this.generation = generation;
    this.part = part;
    records = new NodeRecords(redis, keys);
    writer = new PageWriter(redis);
  }

  /**
   * Opens a connection of its own.
   *
   * @param part a number that no other writer of the generation has
   */
  public static NodeWriter open(
      PageStoreAddress address, String listing, String generation, int part) {
    Redis redis = Redis.connect(address.redis());
    try {
      return new NodeWriter(redis, new ListingKeys(address.prefix(), listing), generation, part);
    } catch (RuntimeException e) {
      redis.close();
      throw e;
    }
  }

  public BaseTree base(Sharing sharing, TreeKind kind) {
    return new BaseTree(kind.rootIn(sharing.trees()), sharing.lost(), new StoredNodes(redis, keys));
  }

  @Override
  public NodeId store(Bytes frame) {
    if (written == recorded) {
      recorded += NodeSet.Batch.SIZE;
      note(recorded);
      new Replicas(redis, Waits.USUAL).awaitOwnWrites();
    }
    // What a rebuild needs shows only as it goes, and an evicting Redis would take any amount.
    long cost = MemoryCheck.ofNode(keys, frame.length());
    if (allowance < cost) {
      writer.finish();
      allowance = MemoryCheck.allowance(redis, cost);
    }
    allowance -= cost;
    bytes += frame.length();
    var id = new NodeId(generation, part, written++);
    writer.put(keys.node(id), frame);
    return id;
  }

  /** Returns the bytes stored, once Redis has accepted them all. */
  public long finish() {
    if (written > 0) {
      writer.finish();
      note(written); // Last, so that a Redis which restarted empty has no node without its record.
    }
    finished = true;
    return bytes;
  }

  /** After a failure it records its names again, since Redis may have lost them and gone on. */
  @Override
  public void close() {
    try (writer) {
      if (!finished && recorded > 0) {
        records
            .note(generation, part, recorded)
            .toCompletableFuture()
            .exceptionally(failure -> 0L)
            .completeOnTimeout(0L, ABANDON_SECONDS, SECONDS)
            .join();
      }
    }
  }

  private void note(int count) {
    MemoryCheck.writing(
        () -> Attempts.patiently(() -> redis.await(records.note(generation, part, count))));
  }
}
