package dev.prepage.temp;

import dev.prepage.model.Bytes;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;

/** A temp file that is being written, under a name of its own. It is complete once closed. */
public final class TempOutput implements AutoCloseable {
  private static final int BUFFER_BYTES = 256 << 10;

  private final TempStore temp;
  private final String name;
  private final WritableByteChannel channel;
  private final Bytes buffer = new Bytes(4 << 10);
  private long flushed;

  /** The file's name begins with its kind, for whoever looks into the folder. */
  public TempOutput(TempStore temp, String kind) {
    this.temp = temp;
    name = TempNames.newFile(kind);
    try {
      channel = temp.create(name);
    } catch (IOException e) {
      throw temp.failure("write to", e);
    }
  }

  /** Writes a whole file. */
  public static TempFile write(TempStore temp, String kind, byte[] content, int length) {
    try (var out = new TempOutput(temp, kind)) {
      out.write(content, 0, length);
      return out.file();
    }
  }

  /** The file, if nothing more is written. */
  public TempFile file() {
    return new TempFile(name, position());
  }

  public long position() {
    return flushed + buffer.length();
  }

  public void write(Bytes bytes) {
    write(bytes.array(), 0, bytes.length());
  }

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
    try (channel) {
      flush();
    } catch (IOException e) {
      throw temp.failure("write to", e);
    }
  }

  private void flush() {
    int length = buffer.length();
    send(buffer.clear().array(), 0, length);
  }

  private void send(byte[] bytes, int offset, int length) {
    try {
      for (int sent = 0; sent < length; ) {
        int next = Math.min(length - sent, BUFFER_BYTES);
        sent += channel.write(ByteBuffer.wrap(bytes, offset + sent, next));
      }
      flushed += length;
    } catch (IOException e) {
      throw temp.failure("write to", e);
    }
  }
}
