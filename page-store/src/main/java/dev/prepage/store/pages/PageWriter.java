package dev.prepage.store.pages;

import dev.prepage.model.Bytes;
import dev.prepage.model.PrepageException;
import dev.prepage.store.redis.Redis;
import io.lettuce.core.codec.ByteArrayCodec;
import io.lettuce.core.output.StatusOutput;
import io.lettuce.core.protocol.CommandArgs;
import io.lettuce.core.protocol.CommandType;
import java.util.ArrayDeque;
import java.util.Queue;

/**
 * Writes the documents of a generation that is not yet published. It pauses now and then to let
 * replicas catch up, and stops if Redis has begun to evict. For one thread.
 */
public final class PageWriter implements AutoCloseable {
  /** With a few writers, well under the 64 MB backlog at which Redis drops a replica. */
  private static final long BYTES_PER_PRIMARY = 8 << 20;

  /** A pause idles both sides, so it comes this much less often while it has nothing to guard. */
  private static final int UNGUARDED_STRETCH = 8;

  /** A batch is free again once the window has this many replies. */
  private record Sent(DocumentBatch batch, long commands) {}

  private final Redis redis;
  private final EvictionWatch evictions;
  private final Replicas replicas;
  private final long bytesBetweenPauses;
  private final Queue<Sent> sent = new ArrayDeque<>();
  private final Queue<DocumentBatch> free = new ArrayDeque<>();
  private DocumentBatch batch = new DocumentBatch();
  private CommandWindow window;
  private boolean takesSeveralKeys;
  private long bytesUntilPause;
  private boolean guarding;

  PageWriter(Redis redis) {
    this.redis = redis;
    this.window = new CommandWindow(redis, ok -> {});
    this.takesSeveralKeys = !redis.isCluster();
    this.evictions = new EvictionWatch(redis);
    this.replicas = new Replicas(redis, Waits.USUAL);
    this.bytesBetweenPauses = BYTES_PER_PRIMARY * redis.primaries().size();
    this.bytesUntilPause = bytesBetweenPauses;
  }

  /** Opens a connection of its own. */
  public static PageWriter open(PageStoreAddress address) {
    Redis redis = Redis.connect(address.redis());
    try {
      return new PageWriter(redis);
    } catch (RuntimeException e) {
      redis.close();
      throw e;
    }
  }

  public void put(String key, byte[] document) {
    put(key, document, document.length);
  }

  /** The caller may reuse the buffer. */
  public void put(String key, Bytes document) {
    put(key, document.array(), document.length());
  }

  private void put(String key, byte[] document, int length) {
    batch.add(key, document, length);
    if (batch.isFull()) {
      writing(this::sendBatch);
      if (bytesUntilPause <= 0) {
        pause();
      }
    }
  }

  private void pause() {
    finish();
    guarding = guarding || replicas.wereFound() || evictions.mayEvict();
    bytesUntilPause = bytesBetweenPauses * (guarding ? 1 : UNGUARDED_STRETCH);
  }

  /** Returns once Redis has accepted everything that was put. More may be put afterwards. */
  public void finish() {
    writing(this::sendBatch);
    writing(() -> window.drain());
    evictions.check();
    replicas.awaitOwnWrites();
  }

  /** Waits for what is in flight, so that no page arrives after a failed build has cleaned up. */
  @Override
  public void close() {
    try {
      window.abandon();
    } finally {
      redis.close();
    }
  }

  private void sendBatch() {
    if (batch.keys().isEmpty()) {
      return;
    }
    DocumentBatch full = batch;
    batch = free.isEmpty() ? new DocumentBatch() : free.remove();
    int documents = full.keys().size();
    bytesUntilPause -= full.bytes(0, documents);
    boolean together = takesSeveralKeys && documents > 1;
    // Noted first, as sending can meet the refusal of an earlier batch.
    sent.add(new Sent(full, window.added() + (together ? 1 : documents)));
    if (together) {
      send(CommandType.MSET, full, 0, documents);
    } else {
      sendKeyByKey(full);
    }
    // Now, or the heap would hold a huge page twice while the next is put.
    while (!sent.isEmpty() && sent.element().commands() <= window.answered()) {
      free.add(sent.remove().batch().clear());
    }
  }

  private void sendKeyByKey(DocumentBatch documents) {
    for (int i = 0; i < documents.keys().size(); i++) {
      send(CommandType.SET, documents, i, i + 1);
    }
  }

  private void send(CommandType command, DocumentBatch documents, int from, int to) {
    CommandArgs<byte[], byte[]> arguments = documents.arguments(from, to);
    var status = new StatusOutput<>(ByteArrayCodec.INSTANCE);
    window.add(
        documents.bytes(from, to), () -> redis.commands().dispatch(command, status, arguments));
  }

  private void writing(Runnable step) {
    MemoryCheck.writing(
        () -> {
          try {
            step.run();
          } catch (PrepageException failure) {
            if (!takesSeveralKeys || !Redis.wantsOneSlot(failure)) {
              throw failure;
            }
            sendAgainKeyByKey();
          }
          return true;
        });
  }

  /** A page that was stored already is only stored again. */
  private void sendAgainKeyByKey() {
    takesSeveralKeys = false;
    window = new CommandWindow(redis, ok -> {});
    sent.forEach(unconfirmed -> sendKeyByKey(unconfirmed.batch()));
    window.drain();
    sent.clear();
  }
}
