package dev.prepage.store.file.content;

import java.io.IOException;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/** The JDK stops silently at a member whose header is damaged, which would lose the rest. */
final class WholeGzip extends GZIPInputStream {
  private static final int INPUT_BYTES = 32 << 10;
  private static final int TRAILER_BYTES = 8;

  private final FileRange range;
  private long inflatedUpTo;

  WholeGzip(FileRange range) throws IOException {
    super(range, INPUT_BYTES);
    this.range = range;
  }

  @Override
  protected void fill() throws IOException {
    super.fill();
    inflatedUpTo = range.position();
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    int count = super.read(into, offset, length);
    if (count < 0) {
      checkOnlyPaddingFrom(inflatedUpTo - inf.getRemaining() + TRAILER_BYTES);
    }
    return count;
  }

  private void checkOnlyPaddingFrom(long end) throws IOException {
    range.seek(end);
    for (int count = range.read(buf); count > 0; count = range.read(buf)) {
      for (int i = 0; i < count; i++) {
        if (buf[i] != 0) {
          throw new ZipException("what follows byte " + end + " is truncated or is not gzip");
        }
      }
    }
  }
}
