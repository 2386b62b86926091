package dev.prepage.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** A growable buffer that is reused, so that handling an entry allocates nothing. Big-endian. */
public final class Bytes {
  private static final VarHandle LONG =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

  private byte[] array;
  private int length;

  public Bytes() {
    this(256);
  }

  public Bytes(int capacity) {
    array = new byte[capacity];
  }

  public static long longAt(byte[] bytes, int offset) {
    return (long) LONG.get(bytes, offset);
  }

  /** By hand, because a VarHandle is slow until it is fully compiled, and slow to compile. */
  public static int intAt(byte[] bytes, int offset) {
    return bytes[offset] << 24
        | (bytes[offset + 1] & 0xff) << 16
        | (bytes[offset + 2] & 0xff) << 8
        | (bytes[offset + 3] & 0xff);
  }

  /** The backing array, valid up to {@link #length} and until the next append. */
  public byte[] array() {
    return array;
  }

  public int length() {
    return length;
  }

  public Bytes clear() {
    length = 0;
    return this;
  }

  /** Clears, and gives up the array too. */
  public void release() {
    array = new byte[0];
    length = 0;
  }

  public void truncate(int newLength) {
    length = newLength;
  }

  /** Grows to a capacity in one step. */
  public void reserve(int capacity) {
    if (capacity > array.length) {
      array = Arrays.copyOf(array, capacity);
    }
  }

  /** Adds room for the caller to fill, and returns where it starts. */
  public int extend(int count) {
    int start = length;
    if (count > array.length - start) {
      grow(count);
    }
    length += count;
    return start;
  }

  private void grow(int count) {
    reserve(Math.max(length + count, array.length * 2));
  }

  public Bytes appendByte(int value) {
    int start = extend(1);
    array[start] = (byte) value;
    return this;
  }

  public Bytes appendInt(int value) {
    int start = extend(Integer.BYTES);
    byte[] bytes = array;
    bytes[start] = (byte) (value >>> 24);
    bytes[start + 1] = (byte) (value >>> 16);
    bytes[start + 2] = (byte) (value >>> 8);
    bytes[start + 3] = (byte) value;
    return this;
  }

  public Bytes appendInts(int first, int second) {
    return appendLong((long) first << Integer.SIZE | Integer.toUnsignedLong(second));
  }

  public Bytes appendLong(long value) {
    int start = extend(Long.BYTES);
    LONG.set(array, start, value);
    return this;
  }

  /** Appends a number that is not negative, in decimal. */
  public Bytes appendDigits(long value) {
    int digits = 1;
    for (long rest = value; rest > 9; rest /= 10) {
      digits++;
    }
    int start = extend(digits);
    long rest = value;
    for (int at = start + digits - 1; at >= start; at--, rest /= 10) {
      array[at] = (byte) ('0' + rest % 10);
    }
    return this;
  }

  public Bytes append(byte[] source, int offset, int count) {
    int start = extend(count);
    System.arraycopy(source, offset, array, start, count);
    return this;
  }

  public Bytes append(byte[] source) {
    return source.length == 0 ? this : append(source, 0, source.length);
  }

  public Bytes append(Bytes source) {
    return source.length == 0 ? this : append(source.array, 0, source.length);
  }

  public Bytes append(String text) {
    return append(text.getBytes(UTF_8));
  }

  public byte[] toArray() {
    return Arrays.copyOf(array, length);
  }

  @Override
  public String toString() {
    return new String(array, 0, length, UTF_8);
  }
}
