package dev.prepage.reader;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.prepage.model.Bytes;
import dev.prepage.model.page.GenerationMeta;
import dev.prepage.reader.ReadException.Reason;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.zip.CRC32C;

/**
 * A gap between two entries, and the way to go from it.
 *
 * <p>The order key finds the gap in any generation: it follows every entry with a smaller key, and
 * {@code passed} of those with this one. The generation and offset only save that search.
 *
 * @param ordering a checksum of the options that give order keys their meaning
 */
@SuppressWarnings("ArrayRecordComponent") // Cursors are never compared.
record Cursor(
    String listing,
    List<String> group,
    int ordering,
    Direction direction,
    String generation,
    long offset,
    byte[] orderKey,
    long passed) {

  enum Direction {
    FORWARD,
    BACKWARD
  }

  /** Comes first, so the text never starts with a dash that a command line would misread. */
  private static final byte VERSION = 1;

  static Cursor of(
      GenerationMeta meta,
      List<String> group,
      Direction direction,
      long offset,
      byte[] orderKey,
      long passed) {
    return new Cursor(
        meta.listing(),
        group,
        orderingOf(meta),
        direction,
        meta.generation(),
        offset,
        orderKey,
        passed);
  }

  String text() {
    var out = new Bytes().appendByte(VERSION).appendByte(direction == Direction.FORWARD ? 0 : 1);
    out.appendInt(ordering).appendLong(offset).appendLong(passed);
    put(out, orderKey);
    put(out, listing.getBytes(UTF_8));
    put(out, generation.getBytes(UTF_8));
    group.forEach(value -> put(out, value.getBytes(UTF_8)));
    out.appendInt(checksum(out.array(), out.length()));
    return Base64.getUrlEncoder().withoutPadding().encodeToString(out.toArray());
  }

  static Cursor parse(String text) {
    Cursor cursor;
    try {
      cursor = read(ByteBuffer.wrap(Base64.getUrlDecoder().decode(text)));
    } catch (IllegalArgumentException | BufferUnderflowException e) {
      throw damaged();
    }
    // Writing it again checks the version, the checksum and the spelling at once.
    if (cursor.offset < 0 || cursor.passed < 0 || !cursor.text().equals(text)) {
      throw damaged();
    }
    return cursor;
  }

  /** A reader that names no group takes the cursor's. */
  void checkBelongsTo(String askedListing, List<String> askedGroup) {
    if (!listing.equals(askedListing)) {
      throw bad(
          "belongs to listing " + Json.quoted(listing) + ", not " + Json.quoted(askedListing));
    }
    if (!askedGroup.isEmpty() && !group.equals(askedGroup)) {
      throw bad("belongs to group " + Json.array(group) + ", not " + Json.array(askedGroup));
    }
  }

  void checkOrderedLike(GenerationMeta meta) {
    if (ordering != orderingOf(meta)) {
      throw bad(
          "is from before listing "
              + Json.quoted(listing)
              + " was built with another sort, key or grouping: start again without a cursor");
    }
  }

  private static Cursor read(ByteBuffer in) {
    in.get();
    Direction direction = in.get() == 0 ? Direction.FORWARD : Direction.BACKWARD;
    int ordering = in.getInt();
    long offset = in.getLong();
    long passed = in.getLong();
    byte[] orderKey = take(in);
    String listing = new String(take(in), UTF_8);
    String generation = new String(take(in), UTF_8);
    var group = new ArrayList<String>();
    while (in.remaining() > Integer.BYTES) {
      group.add(new String(take(in), UTF_8));
    }
    return new Cursor(
        listing, List.copyOf(group), ordering, direction, generation, offset, orderKey, passed);
  }

  private static void put(Bytes out, byte[] field) {
    out.appendByte(field.length >> 8).appendByte(field.length).append(field);
  }

  private static byte[] take(ByteBuffer in) {
    byte[] field = new byte[in.getChar()];
    in.get(field);
    return field;
  }

  private static int orderingOf(GenerationMeta meta) {
    byte[] options =
        new Bytes()
            .append(meta.ordering().signature())
            .appendInt(meta.keyParts())
            .append(Json.array(meta.groupBy()))
            .toArray();
    return checksum(options, options.length);
  }

  private static int checksum(byte[] bytes, int length) {
    var crc = new CRC32C();
    crc.update(bytes, 0, length);
    return (int) crc.getValue();
  }

  private static ReadException damaged() {
    return bad("is damaged: pass the \"next\" or \"previous\" of a slice, unchanged");
  }

  private static ReadException bad(String problem) {
    return new ReadException(Reason.BAD_CURSOR, "the cursor " + problem);
  }
}
