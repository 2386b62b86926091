package dev.prepage.steps;

import java.io.Serializable;
import org.apache.beam.sdk.coders.CoderException;
import org.apache.beam.sdk.coders.SerializableCoder;
import org.apache.beam.sdk.util.CoderUtils;

/** Packs a whole value, for any JVM to unpack. */
final class Serializing implements Packing {
  private static final long serialVersionUID = 1;
  private static final SerializableCoder<Serializable> CODER =
      SerializableCoder.of(Serializable.class);

  @Override
  public byte[] pack(Serializable value) {
    try {
      return CoderUtils.encodeToByteArray(CODER, value);
    } catch (CoderException e) {
      throw new IllegalArgumentException(e);
    }
  }

  @Override
  public Serializable unpack(byte[] packed) {
    try {
      return CoderUtils.decodeFromByteArray(CODER, packed);
    } catch (CoderException e) {
      throw new IllegalStateException(e);
    }
  }
}
