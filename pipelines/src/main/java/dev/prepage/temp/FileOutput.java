package dev.prepage.temp;

import dev.prepage.model.Bytes;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;

/** Writes a temp file to its folder's file system. */
final class FileOutput implements TempOutput {
  private static final int BUFFER_BYTES = 256 << 10;

  private final TempFolder folder;
  private final String file;
  private final long pieceBytes;
  private final Bytes buffer = new Bytes(4 << 10);
  private WritableByteChannel channel;
  private long flushed;

  FileOutput(TempFolder folder, String file, long pieceBytes) {
    this.folder = folder;
    this.file = file;
    this.pieceBytes = pieceBytes;
    channel = folder.openNew(file);
  }

  @Override
  public String file() {
    return file;
  }

  @Override
  public long position() {
    return flushed + buffer.length();
  }

  @Override
  public Pieces pieces() {
    return new Pieces(file, pieceBytes, position());
  }

  @Override
  public void write(byte[] bytes, int offset, int length) {
    if (buffer.length() + length > BUFFER_BYTES) {
      flush();
    }
    if (length > BUFFER_BYTES) {
      send(bytes, offset, length);
    } else {
      buffer.append(bytes, offset, length);
    }
  }

  @Override
  public void close() {
    try (Closeable last = () -> channel.close()) {
      flush();
    } catch (IOException e) {
      throw folder.failure("write to", e);
    }
  }

  private void flush() {
    int length = buffer.length();
    send(buffer.clear().array(), 0, length);
  }

  private void send(byte[] bytes, int offset, int length) {
    try {
      for (int sent = 0; sent < length; ) {
        long room = pieceBytes - flushed % pieceBytes;
        if (room == pieceBytes && flushed > 0) {
          channel.close();
          channel = folder.openNew(Pieces.name(file, flushed / pieceBytes));
        }
        int next = (int) Math.min(Math.min(length - sent, BUFFER_BYTES), room);
        int written = channel.write(ByteBuffer.wrap(bytes, offset + sent, next));
        sent += written;
        flushed += written;
      }
    } catch (IOException e) {
      throw folder.failure("write to", e);
    }
  }
}
