package dev.prepage.reader;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.prepage.model.Bytes;
import dev.prepage.model.json.JsonSpan;
import dev.prepage.model.json.JsonText;
import dev.prepage.model.page.StoredMeta;
import dev.prepage.reader.ReadException.Reason;
import dev.prepage.store.layout.Snapshot;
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
 * {@code passed} of those with this one. The version and offset only save that search.
 *
 * @param ordering a checksum of the options that give order keys their meaning
 * @param keyFields a checksum of the key's field names; 0 if the generation does not name them
 */
@SuppressWarnings("ArrayRecordComponent") // Cursors are never compared.
record Cursor(
    Scope scope,
    int ordering,
    int keyFields,
    Direction direction,
    String version,
    long offset,
    byte[] orderKey,
    long passed) {

  /** In the listing's own order, also if it is read in reverse. */
  enum Direction {
    FORWARD,
    BACKWARD
  }

  /** Comes first, so the text never starts with a dash that a command line would misread. */
  private static final byte FORMAT = 1;

  private static final int BACKWARD = 1;
  private static final int REVERSED = 2;
  private static final int HAS_KEY_FIELDS = 4;

  static Cursor at(Gap gap, Snapshot snapshot, Scope scope) {
    StoredMeta meta = snapshot.meta();
    JsonSpan item = gap.anchor();
    return new Cursor(
        scope,
        orderingOf(meta),
        keyFieldsOf(meta),
        gap.direction(),
        snapshot.version(),
        gap.offset(),
        meta.ordering().keyOf(item.bytes(), item.start(), item.length()),
        gap.passed());
  }

  String text() {
    int flags =
        (direction == Direction.BACKWARD ? BACKWARD : 0)
            | (scope.reversed() ? REVERSED : 0)
            | (keyFields == 0 ? 0 : HAS_KEY_FIELDS);
    var out = new Bytes().appendByte(FORMAT).appendByte(flags).appendInt(ordering);
    if (keyFields != 0) {
      out.appendInt(keyFields);
    }
    out.appendLong(offset).appendLong(passed);
    put(out, orderKey);
    put(out, scope.listing().getBytes(UTF_8));
    put(out, version.getBytes(UTF_8));
    scope.group().forEach(value -> put(out, value.getBytes(UTF_8)));
    out.appendInt(checksum(out));
    return Base64.getUrlEncoder().withoutPadding().encodeToString(out.toArray());
  }

  static Cursor parse(String text) {
    Cursor cursor;
    try {
      cursor = read(ByteBuffer.wrap(Base64.getUrlDecoder().decode(text)));
    } catch (IllegalArgumentException | BufferUnderflowException e) {
      throw damaged();
    }
    // Writing it again checks the format, the checksum and the spelling at once.
    if (cursor.offset < 0 || cursor.passed < 0 || !cursor.text().equals(text)) {
      throw damaged();
    }
    return cursor;
  }

  /** A reader that names no group, or is not reversed, goes by the cursor. */
  void checkBelongsTo(Scope asked) {
    if (!scope.listing().equals(asked.listing())) {
      throw bad(
          "belongs to "
              + Wording.listing(scope.listing())
              + ", not "
              + Wording.quoted(asked.listing()));
    }
    if (!asked.group().isEmpty() && !scope.group().equals(asked.group())) {
      throw bad(
          "belongs to group "
              + Wording.array(scope.group())
              + ", not "
              + Wording.array(asked.group()));
    }
    if (asked.reversed() && !scope.reversed()) {
      throw bad("is from a slice that was not read in reverse: start again without a cursor");
    }
  }

  void checkOrderedLike(StoredMeta meta) {
    int fieldsNow = keyFieldsOf(meta);
    if (ordering != orderingOf(meta)
        || (keyFields != 0 && fieldsNow != 0 && keyFields != fieldsNow)) {
      throw bad(
          "is from before "
              + Wording.listing(scope.listing())
              + " was built with another sort, key or grouping: start again without a cursor");
    }
  }

  private static Cursor read(ByteBuffer in) {
    in.get();
    int flags = in.get();
    int ordering = in.getInt();
    int keyFields = (flags & HAS_KEY_FIELDS) == 0 ? 0 : in.getInt();
    long offset = in.getLong();
    long passed = in.getLong();
    byte[] orderKey = take(in);
    String listing = new String(take(in), UTF_8);
    String version = new String(take(in), UTF_8);
    var group = new ArrayList<String>();
    while (in.remaining() > Integer.BYTES) {
      group.add(new String(take(in), UTF_8));
    }
    return new Cursor(
        new Scope(listing, List.copyOf(group), (flags & REVERSED) != 0),
        ordering,
        keyFields,
        (flags & BACKWARD) == 0 ? Direction.FORWARD : Direction.BACKWARD,
        version,
        offset,
        orderKey,
        passed);
  }

  private static void put(Bytes out, byte[] field) {
    out.appendByte(field.length >> 8).appendByte(field.length).append(field);
  }

  private static byte[] take(ByteBuffer in) {
    byte[] field = new byte[in.getChar()];
    in.get(field);
    return field;
  }

  private static int orderingOf(StoredMeta meta) {
    return checksum(
        JsonText.appendArray(
            new Bytes(64).append(meta.ordering().signature()).appendInt(meta.keyParts()),
            meta.groupBy()));
  }

  private static int keyFieldsOf(StoredMeta meta) {
    return meta.key().isEmpty() ? 0 : checksum(JsonText.appendArray(new Bytes(64), meta.key()));
  }

  private static int checksum(Bytes bytes) {
    var crc = new CRC32C();
    crc.update(bytes.array(), 0, bytes.length());
    return (int) crc.getValue();
  }

  private static ReadException damaged() {
    return bad("is damaged: pass the \"next\" or \"previous\" of a slice, unchanged");
  }

  private static ReadException bad(String problem) {
    return new ReadException(Reason.BAD_CURSOR, "the cursor " + problem);
  }
}
