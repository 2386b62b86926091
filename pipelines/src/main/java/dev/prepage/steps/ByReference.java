package dev.prepage.steps;

import dev.prepage.model.Bytes;
import java.io.Serializable;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Keeps a value in this JVM, and packs only a number for it. Java takes a tenth of a second to get
 * ready to deserialize our records and lambdas.
 */
final class ByReference implements Packing {
  private static final long serialVersionUID = 1;
  private static final AtomicLong NUMBERS = new AtomicLong();
  private static final Map<Long, Map<Long, Serializable>> OPEN = new ConcurrentHashMap<>();

  private final long id = NUMBERS.incrementAndGet();

  ByReference() {
    OPEN.put(id, new ConcurrentHashMap<>());
  }

  @Override
  public byte[] pack(Serializable value) {
    long number = NUMBERS.incrementAndGet();
    values().put(number, value);
    return new Bytes(Long.BYTES).appendLong(number).array();
  }

  @Override
  public Serializable unpack(byte[] packed) {
    return Objects.requireNonNull(values().get(Bytes.longAt(packed, 0)), "a task ran twice");
  }

  @Override
  public void release(byte[] packed) {
    values().remove(Bytes.longAt(packed, 0));
  }

  @Override
  public void close() {
    OPEN.remove(id);
  }

  private Map<Long, Serializable> values() {
    return Objects.requireNonNull(OPEN.get(id), "the pipeline has ended");
  }
}
