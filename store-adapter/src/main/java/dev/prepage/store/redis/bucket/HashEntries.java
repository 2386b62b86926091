package dev.prepage.store.redis.bucket;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.prepage.model.Bytes;
import dev.prepage.model.StoredEntry;
import dev.prepage.model.json.JsonText;
import dev.prepage.store.source.EntrySink;
import dev.prepage.store.source.StoreKeys;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Makes a hash into an object of strings. */
final class HashEntries {
  private HashEntries() {}

  /** A field that is not text makes the entry unreadable, unless the build has no use for it. */
  static void give(String key, List<byte[]> namesAndValues, Bucket bucket, EntrySink sink) {
    // Sorted, because Redis gives the same fields in another order after a restart.
    var fields = new TreeMap<byte[], byte[]>(Arrays::compareUnsigned);
    for (int at = 0; at < namesAndValues.size(); at += 2) {
      byte[] name = namesAndValues.get(at);
      byte[] value = namesAndValues.get(at + 1);
      if (isText(name) && isText(value)) {
        fields.put(name, value);
      } else if (bucket.uses(StoreKeys.text(name))) {
        sink.unreadable(
            key,
            "the hash's field %s is binary, not UTF-8 text: name the other fields with --fields"
                .formatted(JsonText.excerpt(StoreKeys.text(name))));
        return;
      }
    }
    sink.entry(new StoredEntry(key, objectOf(fields)));
  }

  private static byte[] objectOf(Map<byte[], byte[]> fields) {
    Bytes json = new Bytes().appendByte('{');
    fields.forEach(
        (name, value) -> {
          JsonText.appendQuoted(
              json.length() == 1 ? json : json.appendByte(','), name, 0, name.length);
          JsonText.appendQuoted(json.appendByte(':'), value, 0, value.length);
        });
    return json.appendByte('}').toArray();
  }

  private static boolean isText(byte[] bytes) {
    for (byte each : bytes) {
      if (each < 0) {
        return decodes(bytes);
      }
    }
    return true;
  }

  private static boolean decodes(byte[] bytes) {
    try {
      UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes));
      return true;
    } catch (CharacterCodingException e) {
      return false;
    }
  }
}
