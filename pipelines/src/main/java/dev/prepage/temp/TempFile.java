package dev.prepage.temp;

import dev.prepage.model.Bytes;
import java.io.EOFException;
import java.io.IOException;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;

/** A complete file of a {@link TempStore}. */
public record TempFile(String name, long length) implements Serializable {
  /** The JDK reads through a native buffer as large as the request, and keeps it. */
  private static final int LARGEST_READ = 1 << 20;

  public TempStore.PendingRead startRead(TempStore temp) {
    return temp.startRead(name, 0, Math.toIntExact(length));
  }

  /** Appends part of a file to a buffer. The file is open during the call only. */
  static Bytes read(TempStore temp, String file, long position, int length, Bytes to) {
    if (length == 0) {
      return to; // Object stores refuse to seek to a file's end.
    }
    try (SeekableByteChannel channel = temp.open(file)) {
      channel.position(position);
      for (int at = to.extend(length); at < to.length(); ) {
        int read =
            channel.read(ByteBuffer.wrap(to.array(), at, Math.min(to.length() - at, LARGEST_READ)));
        if (read < 0) {
          throw new EOFException(file + " ends too soon");
        }
        at += read;
      }
      return to;
    } catch (IOException e) {
      throw temp.failure("read from", e);
    }
  }
}
