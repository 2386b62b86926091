package dev.prepage.store.pages;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.prepage.model.Bytes;
import dev.prepage.store.redis.Framing;
import io.lettuce.core.protocol.CommandArgs;
import java.util.ArrayList;
import java.util.List;

/**
 * Keys and documents in one reused buffer, framed as a command's arguments. An array for each page
 * would outlive a collection or two while it waits for its reply, and be copied each time.
 */
final class DocumentBatch {
  /** With one more page, still within the largest buffer that Netty pools. */
  private static final int FULL_BYTES = 900 << 10;

  private static final int MOST_KEYS = 256;

  private final Bytes framed = new Bytes();
  private final List<byte[]> keys = new ArrayList<>();
  private final int[] starts = new int[MOST_KEYS + 1];

  void add(String key, byte[] document, int length) {
    byte[] name = key.getBytes(UTF_8);
    Framing.append(framed, name, name.length);
    Framing.append(framed, document, length);
    keys.add(name);
    starts[keys.size()] = framed.length();
  }

  List<byte[]> keys() {
    return keys;
  }

  boolean isFull() {
    return framed.length() >= FULL_BYTES || keys.size() == MOST_KEYS;
  }

  /**
   * Only once every command made from this batch has its reply: until then it may be sent again.
   */
  DocumentBatch clear() {
    // Lettuce's timer holds on to answered commands for a moment, and so would to a huge buffer.
    if (framed.array().length > 4 * FULL_BYTES) {
      framed.release();
    } else {
      framed.clear();
    }
    keys.clear();
    return this;
  }

  int bytes(int from, int to) {
    return starts[to] - starts[from];
  }

  /** Some of the documents, as the arguments of a SET or an MSET. */
  CommandArgs<byte[], byte[]> arguments(int from, int to) {
    return Framing.arguments(framed, starts[from], starts[to], 2 * (to - from), keys.get(from));
  }
}
