package dev.prepage.steps;

import java.io.Serializable;
import org.apache.beam.sdk.coders.CoderException;
import org.apache.beam.sdk.coders.SerializableCoder;
import org.apache.beam.sdk.util.CoderUtils;

/** Serializes once what a runner would serialize many times over; copying bytes costs it little. */
final class Frozen {
  private static final SerializableCoder<Serializable> CODER =
      SerializableCoder.of(Serializable.class);

  private Frozen() {}

  static byte[] of(Serializable value) {
    try {
      return CoderUtils.encodeToByteArray(CODER, value);
    } catch (CoderException e) {
      throw new IllegalArgumentException(e);
    }
  }

  static Serializable thaw(byte[] frozen) {
    try {
      return CoderUtils.decodeFromByteArray(CODER, frozen);
    } catch (CoderException e) {
      throw new IllegalStateException(e);
    }
  }
}
