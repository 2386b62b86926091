package dev.prepage.store.live;

import dev.prepage.model.Bytes;
import dev.prepage.model.order.OrderKeys;
import java.nio.ByteBuffer;
import java.util.List;

/**
 * The last change of a key.
 *
 * @param sequence the order in which rows were written; 0 until Redis sets it
 * @param time of the change. It and the turn decide which of two changes wins
 * @param metAt when the first build that found the put in its source began to read; else 0
 * @param metIn the time of that source
 * @param recency the greatest {@code --latest-by} value that the key was put with
 * @param entry empty for a removal
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record LogRow(
    byte[] key,
    long sequence,
    long time,
    long turn,
    boolean removal,
    long metAt,
    long metIn,
    byte[] recency,
    byte[] entry) {
  static LogRow read(byte[] key, byte[] stored) {
    ByteBuffer in = ByteBuffer.wrap(stored);
    return new LogRow(
        key,
        in.getLong(),
        in.getLong(),
        in.getLong(),
        in.get() == 1,
        in.getLong(),
        in.getLong(),
        take(in, in.getInt()),
        take(in, in.remaining()));
  }

  byte[] write() {
    var out = new Bytes(64 + recency.length + entry.length);
    out.appendLong(sequence).appendLong(time).appendLong(turn).appendByte(removal ? 1 : 0);
    out.appendLong(metAt).appendLong(metIn).appendInt(recency.length);
    return out.append(recency).append(entry).toArray();
  }

  LogRow metBy(LiveRules build) {
    return new LogRow(
        key, sequence, time, turn, removal, build.readAt(), build.sourceTime(), recency, entry);
  }

  List<String> keyParts() {
    return OrderKeys.parts(key, 0, key.length);
  }

  private static byte[] take(ByteBuffer in, int length) {
    byte[] field = new byte[length];
    in.get(field);
    return field;
  }
}
