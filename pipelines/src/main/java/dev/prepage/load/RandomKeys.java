package dev.prepage.load;

import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.function.Supplier;

/** Keys of 128 unpredictable bits, as 32 hex digits. Thread-safe. */
final class RandomKeys implements Supplier<String> {
  private static final int KEY_BYTES = 16;

  private final SecureRandom random = new SecureRandom();
  private final byte[] bits = new byte[256 * KEY_BYTES];
  private int used = bits.length;

  @Override
  public synchronized String get() {
    if (used == bits.length) {
      random.nextBytes(bits);
      used = 0;
    }
    used += KEY_BYTES;
    return HexFormat.of().formatHex(bits, used - KEY_BYTES, used);
  }
}
