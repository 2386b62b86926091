package dev.prepage.temp;

import dev.prepage.model.Bytes;

/** Reads forward through a stretch of a temp file, a window at a time, holding no file open. */
public final class TempInput {
  private final TempFolder folder;
  private final String file;
  private final long end;
  private final int windowBytes;
  private final Bytes window;
  private long windowStart;

  public TempInput(TempFolder folder, String file, long end, int windowBytes) {
    this.folder = folder;
    this.file = file;
    this.end = end;
    this.windowBytes = windowBytes;
    window = HeldFiles.of(folder).firstWindow(file);
  }

  /** Holds what {@link #load} last asked for. */
  public byte[] array() {
    return window.array();
  }

  /** Makes bytes of the file available in {@link #array}, and returns where they start in it. */
  public int load(long position, int length) {
    if (position < windowStart || position + length > windowStart + window.length()) {
      move(position, length);
    }
    return (int) (position - windowStart);
  }

  private void move(long position, int length) {
    int size = (int) Math.min(Math.max(length, windowBytes), end - position);
    folder.read(file, position, size, window.clear());
    windowStart = position;
  }
}
