package dev.prepage.store.redis;

import dev.prepage.model.Bytes;
import io.lettuce.core.codec.ByteArrayCodec;
import io.lettuce.core.protocol.CommandArgs;
import io.netty.buffer.ByteBuf;
import java.nio.ByteBuffer;
import java.util.List;

/** Writes a command's arguments in bulk, which is far quicker than handing them over one by one. */
public final class Framing {
  /** At most what an argument takes beside its own bytes. */
  private static final int OVERHEAD_BYTES = 16;

  private Framing() {}

  public static void append(Bytes to, byte[] argument, int length) {
    to.appendByte('$').appendDigits(length).appendByte('\r').appendByte('\n');
    // In one step, or the line end after a very large argument would double the buffer.
    int at = to.extend(length + 2);
    byte[] bytes = to.array();
    System.arraycopy(argument, 0, bytes, at, length);
    bytes[at + length] = '\r';
    bytes[at + length + 1] = '\n';
  }

  /** Frames all of a command's arguments. */
  public static CommandArgs<byte[], byte[]> arguments(List<byte[]> all, byte[] firstKey) {
    int bytes = 0;
    for (byte[] argument : all) {
      bytes += argument.length + OVERHEAD_BYTES;
    }
    var framed = new Bytes(bytes);
    all.forEach(argument -> append(framed, argument, argument.length));
    return arguments(framed, 0, framed.length(), all.size(), firstKey);
  }

  /**
   * Hands Lettuce a stretch of appended arguments, which must stay as it is until the reply.
   *
   * @param firstKey routes the command in a cluster
   */
  public static CommandArgs<byte[], byte[]> arguments(
      Bytes framed, int start, int end, int count, byte[] firstKey) {
    return new CommandArgs<>(ByteArrayCodec.INSTANCE) {
      @Override
      public int count() {
        return count;
      }

      @Override
      public ByteBuffer getFirstEncodedKey() {
        return ByteBuffer.wrap(firstKey);
      }

      @Override
      public void encode(ByteBuf out) {
        out.writeBytes(framed.array(), start, end - start);
      }
    };
  }
}
