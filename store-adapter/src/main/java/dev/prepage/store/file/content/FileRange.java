package dev.prepage.store.file.content;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;

/** The bytes of one part of a file, as they are on disk. */
final class FileRange extends InputStream {
  private final FileChannel channel;
  private final long end;
  private long position;

  FileRange(FilePart part) throws IOException {
    channel = FileChannel.open(part.file().path());
    position = part.start();
    end = part.end();
  }

  long position() {
    return position;
  }

  void seek(long newPosition) {
    position = newPosition;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    if (position >= end) {
      return -1;
    }
    int wanted = (int) Math.min(length, end - position);
    int count = channel.read(ByteBuffer.wrap(into, offset, wanted), position);
    position += Math.max(count, 0);
    return count;
  }

  @Override
  public int read() throws IOException {
    var one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
  }

  /** Never 0, which {@code GZIPInputStream} takes to mean that no further member follows. */
  @Override
  public int available() {
    return 1;
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }
}
