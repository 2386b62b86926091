package dev.prepage.serve;

import java.util.concurrent.atomic.AtomicLong;

/** Bounds the bytes of the answers that clients have yet to read. Thread-safe. */
final class UnsentBytes {
  private static final int LARGE_BYTES = 256 << 10;

  private final long most;
  private final AtomicLong held = new AtomicLong();

  UnsentBytes(long most) {
    this.most = most;
  }

  /**
   * Whether there was room, which the caller must then release. Large answers leave a quarter free
   * for the small ones, and an answer that is alone always fits.
   */
  boolean tryHold(int bytes) {
    long limit = bytes < LARGE_BYTES ? most : most - most / 4;
    while (true) {
      long before = held.get();
      if (before > 0 && before + bytes > limit) {
        return false;
      }
      if (held.compareAndSet(before, before + bytes)) {
        return true;
      }
    }
  }

  void release(int bytes) {
    held.addAndGet(-bytes);
  }

  long held() {
    return held.get();
  }
}
