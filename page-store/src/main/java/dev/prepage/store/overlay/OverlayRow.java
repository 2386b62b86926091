package dev.prepage.store.overlay;

import dev.prepage.model.Bytes;
import dev.prepage.model.json.JsonSpan;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * What the last change of a key means for one generation. A row that hides and adds nothing leaves
 * the key as the generation has it.
 *
 * @param key the entry's key, encoded
 * @param hidden where the generation has the entry
 * @param added where the item stands
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record OverlayRow(
    byte[] key, boolean removal, Placement hidden, Placement added, JsonSpan item) {
  private static final JsonSpan NO_ITEM = new JsonSpan(new byte[0], 0, 0);

  /** An order key, and its spot in each of an entry's groups, in the groups' order. */
  public record Placement(byte[] order, List<Spot> spots) {
    public static final Placement NONE = new Placement(new byte[0], List.of());
  }

  /**
   * Where an order key falls in the generation.
   *
   * @param group encoded; empty in a listing without groups, and the group's figures are then 0
   * @param rank how many entries of the group come before
   * @param groupRank how many groups come before this one
   * @param groupTotal the group's entries; 0 if the generation lacks the group
   */
  public record Spot(byte[] group, long rank, long groupRank, long groupTotal) {}

  public static OverlayRow withoutEffect(byte[] key) {
    return hiding(key, false, Placement.NONE);
  }

  public static OverlayRow hiding(byte[] key, boolean removal, Placement hidden) {
    return new OverlayRow(key, removal, hidden, Placement.NONE, NO_ITEM);
  }

  public boolean hasEffect() {
    return !hidden.spots.isEmpty() || !added.spots.isEmpty();
  }

  /** The stored form, less the sequence number that Redis puts before it. */
  public byte[] write() {
    var out = new Bytes(128 + item.end() - item.start()).appendByte(removal ? 1 : 0);
    out.appendInts(hidden.spots.size(), added.spots.size());
    writeSized(out, key);
    write(out, hidden);
    write(out, added);
    return out.append(item.bytes(), item.start(), item.end() - item.start()).toArray();
  }

  static long sequenceOf(byte[] stored) {
    return (long) Bytes.intAt(stored, 0) << 32 | Integer.toUnsignedLong(Bytes.intAt(stored, 4));
  }

  static OverlayRow read(byte[] stored) {
    ByteBuffer in = ByteBuffer.wrap(stored).position(Long.BYTES);
    boolean removal = in.get() == 1;
    int hiddenSpots = in.getInt();
    int addedSpots = in.getInt();
    return new OverlayRow(
        readSized(in),
        removal,
        read(in, hiddenSpots),
        read(in, addedSpots),
        new JsonSpan(stored, in.position(), stored.length));
  }

  private static void write(Bytes out, Placement placement) {
    if (!placement.spots.isEmpty()) {
      writeSized(out, placement.order);
    }
    for (Spot spot : placement.spots) {
      writeSized(out.appendLong(spot.rank), spot.group);
      if (spot.group.length > 0) {
        out.appendLong(spot.groupRank).appendLong(spot.groupTotal);
      }
    }
  }

  private static Placement read(ByteBuffer in, int count) {
    if (count == 0) {
      return Placement.NONE;
    }
    byte[] order = readSized(in);
    var spots = new ArrayList<Spot>(1);
    while (spots.size() < count) {
      long rank = in.getLong();
      byte[] group = readSized(in);
      boolean grouped = group.length > 0;
      spots.add(new Spot(group, rank, grouped ? in.getLong() : 0, grouped ? in.getLong() : 0));
    }
    return new Placement(order, spots);
  }

  private static void writeSized(Bytes out, byte[] field) {
    out.appendInt(field.length).append(field);
  }

  private static byte[] readSized(ByteBuffer in) {
    int length = in.getInt();
    if (length < 0 || length > in.remaining()) {
      throw new BufferUnderflowException();
    }
    byte[] field = new byte[length];
    in.get(field);
    return field;
  }
}
