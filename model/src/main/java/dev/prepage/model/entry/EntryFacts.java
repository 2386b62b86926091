package dev.prepage.model.entry;

import dev.prepage.model.Bytes;
import java.util.Arrays;

/**
 * What tells the versions of an entry apart in a live listing: 8 bytes of a hash of the whole
 * entry, then its {@code --latest-by} value as an order key.
 */
public final class EntryFacts {
  private EntryFacts() {}

  static void write(Bytes to, long contentHash, byte[] latestBy, int length) {
    to.appendLong(contentHash).append(latestBy, 0, length);
  }

  public static boolean sameContent(byte[] facts, byte[] other) {
    return Bytes.longAt(facts, 0) == Bytes.longAt(other, 0);
  }

  /** Greater for a later version. Empty without {@code --latest-by}. */
  public static byte[] recency(byte[] facts) {
    return Arrays.copyOfRange(facts, Long.BYTES, facts.length);
  }
}
