package dev.prepage.reader;

/** How large the next value of one kind may be, going by the largest of the recent ones. */
final class ReplySize {
  private static final int UNKNOWN = 1 << 20;

  /** So that a run of tiny or absent values does not let countless large ones be asked for. */
  private static final int LEAST = 4 << 10;

  private static final int REPLIES_TO_FORGET = 256;

  private int recent;

  int expected() {
    return recent == 0 ? UNKNOWN : recent;
  }

  void observe(int bytes) {
    recent = Math.max(Math.max(bytes, LEAST), recent - recent / REPLIES_TO_FORGET);
  }
}
