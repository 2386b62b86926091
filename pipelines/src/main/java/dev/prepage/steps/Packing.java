package dev.prepage.steps;

import java.io.Serializable;

/**
 * Turns one pipeline's steps and messages into bytes. A runner would serialize them many times
 * over, but copying bytes costs it little. A value must not change once it is packed.
 */
public interface Packing extends Serializable, AutoCloseable {
  static Packing serializing() {
    return new Serializing();
  }

  /** Only for a runner that runs each task once, and all in this JVM. */
  static Packing byReference() {
    return new ByReference();
  }

  byte[] pack(Serializable value);

  Serializable unpack(byte[] packed);

  /** Says that the one task that needed a value has it. */
  default void release(byte[] packed) {}

  @Override
  default void close() {}
}
