package dev.prepage.model.order;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.prepage.model.Bytes;
import dev.prepage.model.json.Decimal;
import dev.prepage.model.time.Moment;
import java.util.zip.CRC32C;

/**
 * Puts an entry's order key together, for builds and for readers alike: the value of each sort
 * field, turned to that field's direction, and then what breaks ties. An instance serves one
 * thread.
 *
 * <p>Order keys are stored, in cursors and in Redis, so their bytes may never change.
 */
public final class OrderKeyWriter {
  private final Hasher64 xxh3 = Hashing.xxh3_64();
  private final CRC32C checksum = new CRC32C();
  private final NaturalKeys naturalKeys = new NaturalKeys();
  private final Bytes key;

  /** Appends to this buffer, which the caller clears between entries. */
  public OrderKeyWriter(Bytes key) {
    this.key = key;
  }

  /** An absent value comes last in either direction. */
  public void absent() {
    key.appendByte(OrderKeys.LAST);
  }

  public void time(Moment time, Order order) {
    int start = key.length();
    OrderKeys.appendTime(key, time.epochSecond(), time.nano());
    direct(start, order);
  }

  public void number(Decimal number, Order order) {
    int start = key.length();
    OrderKeys.appendNumber(key, number);
    direct(start, order);
  }

  public void text(byte[] utf8, int from, int to, Order order) {
    int start = key.length();
    OrderKeys.appendText(key, utf8, from, to);
    direct(start, order);
  }

  public void natural(byte[] utf8, int from, int to, Order order) {
    int start = key.length();
    naturalKeys.append(key.appendByte(OrderKeys.NATURAL), utf8, from, to);
    direct(start, order);
  }

  /**
   * Descending, false ties with an absent value, so that an entry need not say it is not pinned.
   */
  public void bool(boolean value, Order order) {
    if (!value && order == Order.DESC) {
      absent();
      return;
    }
    int start = key.length();
    key.appendByte(value ? OrderKeys.TRUE : OrderKeys.FALSE);
    direct(start, order);
  }

  /** Takes the encoded parts of a composite key as a sort value. */
  public void compositeKey(Bytes parts, Order order) {
    int start = key.length();
    OrderKeys.appendKey(key, parts);
    direct(start, order);
  }

  /**
   * Ends with the entry's encoded key. Without one, the hash of the item's value breaks ties. A
   * checksum of the whole item then parts values whose hashes collide, and equal values whose
   * {@code sort} is spelled {@code 1} and {@code 1.0}.
   */
  public void end(Bytes entryKey, byte[] item, int start, int valueStart, int end) {
    if (entryKey.length() > 0) {
      key.append(entryKey);
      return;
    }
    key.appendLong(xxh3.hashBytesToLong(item, valueStart, end - 1 - valueStart));
    checksum.reset();
    checksum.update(item, start, end - start);
    key.appendInt((int) checksum.getValue());
  }

  private void direct(int start, Order order) {
    if (order == Order.DESC) {
      OrderKeys.invert(key, start);
    }
  }
}
