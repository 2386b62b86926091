package dev.prepage.store.redis.bucket;

import dev.prepage.model.PrepageException;
import dev.prepage.store.redis.Redis;
import dev.prepage.store.source.EntrySink;
import dev.prepage.store.source.PartitionReader;
import java.util.ArrayDeque;
import java.util.Iterator;
import java.util.List;
import java.util.Queue;

/** Reads the values of keys, keeping Redis busy with the next fetch while one is delivered. */
final class BucketReader implements PartitionReader {
  private static final int FETCHES_IN_FLIGHT = 3;
  private static final int MOST_KEYS_PER_FETCH = 1_000;

  /** Redis builds a whole reply in its own memory, so large values must come few at a time. */
  private static final int BYTES_PER_FETCH = 1 << 20;

  private final Redis redis;
  private final Bucket bucket;
  private final Iterator<List<Key>> listed;
  private final Queue<Fetch> inFlight = new ArrayDeque<>();
  private List<Key> waiting = List.of();
  private boolean keyByKey;
  private int keysPerFetch = 2;

  /** Takes over the connection. */
  BucketReader(Redis redis, Bucket bucket, Iterator<List<Key>> listed, boolean clustered) {
    this.redis = redis;
    this.bucket = bucket;
    this.listed = listed;
    this.keyByKey = clustered;
    redis.setAutoFlush(false);
  }

  @Override
  public boolean readBatch(EntrySink sink) {
    try {
      sendAhead();
      Fetch oldest = inFlight.poll();
      if (oldest != null) {
        oldest.deliver(sink);
        keyByKey |= oldest.wasRefusedTogether();
        long fitting = Math.max(1, BYTES_PER_FETCH / Math.max(1, oldest.bytesPerKey()));
        keysPerFetch = (int) Math.min(fitting, Math.min(2 * keysPerFetch, MOST_KEYS_PER_FETCH));
      }
    } catch (PrepageException e) {
      throw Interruptions.classify(e);
    }
    return !inFlight.isEmpty() || !waiting.isEmpty() || listed.hasNext();
  }

  private void sendAhead() {
    while (inFlight.size() < FETCHES_IN_FLIGHT) {
      if (waiting.isEmpty() && listed.hasNext()) {
        waiting = listed.next();
      }
      if (waiting.isEmpty()) {
        return;
      }
      int count = Math.min(keysPerFetch, waiting.size());
      inFlight.add(new Fetch(redis, bucket, waiting.subList(0, count), keyByKey));
      waiting = waiting.subList(count, waiting.size());
    }
  }

  @Override
  public void close() {
    redis.close();
  }
}
