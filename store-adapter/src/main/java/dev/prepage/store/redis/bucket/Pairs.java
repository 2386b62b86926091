package dev.prepage.store.redis.bucket;

import dev.prepage.store.redis.Framing;
import io.lettuce.core.codec.ByteArrayCodec;
import io.lettuce.core.protocol.CommandArgs;
import io.netty.buffer.ByteBuf;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** The keys and values of one write, which know whether the client has sent them more than once. */
final class Pairs extends CommandArgs<byte[], byte[]> {
  private final List<byte[]> arguments = new ArrayList<>();
  private final AtomicInteger sendings = new AtomicInteger();

  Pairs() {
    super(ByteArrayCodec.INSTANCE);
  }

  void put(Key key, byte[] value) {
    arguments.add(key.bytes());
    arguments.add(value);
  }

  /** If so, Redis may have carried out the write without our hearing of it. */
  boolean wereSentAgain() {
    return sendings.get() > 1;
  }

  @Override
  public int count() {
    return arguments.size();
  }

  @Override
  public ByteBuffer getFirstEncodedKey() {
    return ByteBuffer.wrap(arguments.get(0));
  }

  @Override
  public void encode(ByteBuf to) {
    sendings.incrementAndGet();
    Framing.arguments(arguments, arguments.get(0)).encode(to);
  }
}
