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

  /** Whether there was room, which the caller must then release. */
  boolean tryHold(int bytes) {
    return fits(held.getAndUpdate(before -> fits(before, bytes) ? before + bytes : before), bytes);
  }

  boolean hasRoomFor(long bytes) {
    return fits(held.get(), bytes);
  }

  void release(int bytes) {
    held.addAndGet(-bytes);
  }

  long held() {
    return held.get();
  }

  /** Large answers leave a quarter free for the small ones, and one that is alone always fits. */
  private boolean fits(long before, long bytes) {
    return before == 0 || before + bytes <= (bytes < LARGE_BYTES ? most : most - most / 4);
  }
}
