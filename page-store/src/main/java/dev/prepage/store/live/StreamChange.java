package dev.prepage.store.live;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.prepage.model.Names;
import dev.prepage.model.entry.BadEntryException;
import dev.prepage.model.json.JsonText;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Reads the change in a stream's message. Fields that it does not know are the application's. */
final class StreamChange {
  private static final long MOST_MICROS_AHEAD = TimeUnit.DAYS.toMicros(1);

  private StreamChange() {}

  static Change of(StreamId id, Map<byte[], byte[]> fields, ChangeShaper shaper, long now)
      throws BadEntryException {
    if (id.micros() > now + MOST_MICROS_AHEAD) {
      throw new BadEntryException("its id is far in the future: add messages with the id *");
    }
    byte[] put = only("put", fields);
    byte[] removed = only("remove", fields);
    if (put != null && removed == null) {
      byte[] key = only("key", fields);
      return Change.put(
          key == null || !shaper.keyedByStore() ? List.of() : partsOf(key, shaper.keyParts()), put);
    }
    if (removed != null && put == null) {
      return Change.removal(partsOf(removed, shaper.keyParts()));
    }
    throw new BadEntryException("a message needs either a field put or a field remove");
  }

  private static byte @Nullable [] only(String name, Map<byte[], byte[]> fields)
      throws BadEntryException {
    byte[] wanted = name.getBytes(UTF_8);
    byte[] value = null;
    for (Map.Entry<byte[], byte[]> field : fields.entrySet()) {
      if (Arrays.equals(field.getKey(), wanted)) {
        if (value != null) {
          throw new BadEntryException("it has the field " + name + " twice: send two messages");
        }
        value = field.getValue();
      }
    }
    return value;
  }

  private static List<String> partsOf(byte[] key, int keyParts) throws BadEntryException {
    String text = new String(key, UTF_8);
    List<String> parts = Names.keyOf(text, keyParts);
    if (parts.isEmpty()) {
      throw new BadEntryException(
          "the listing's keys have %s parts, so a key is a JSON array, not %s"
              .formatted(keyParts, JsonText.excerpt(text)));
    }
    return parts;
  }
}
