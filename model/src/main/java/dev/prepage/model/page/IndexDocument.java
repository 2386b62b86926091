package dev.prepage.model.page;

import com.dynatrace.hash4j.hashing.Hashing;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.prepage.model.Bytes;
import dev.prepage.model.PrepageException;
import dev.prepage.model.json.JsonDocuments;
import dev.prepage.model.json.JsonText;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * One bucket of the index: an array of rows {@code [key,position]} or {@code [key,position,group]}.
 * A key's bucket is the leading bits of the XXH3-64 of its JSON text, as it stands in a page.
 */
public final class IndexDocument {
  private static final int MOST_ROWS_ON_AVERAGE = 64;

  /**
   * Where an entry stands.
   *
   * @param group empty unless the listing is grouped
   * @param position in the listing or the group, from 1
   */
  public record IndexedPlace(List<String> group, long position) {}

  private IndexDocument() {}

  /** The number of buckets for this many rows: a power of two. */
  public static long bucketsFor(long rows) {
    return Long.highestOneBit(Math.max(1, rows * 2 / MOST_ROWS_ON_AVERAGE));
  }

  public static long bucketOf(List<String> key, long buckets) {
    Bytes text = Item.keyText(key);
    return bucketOf(Hashing.xxh3_64().hashBytesToLong(text.array(), 0, text.length()), buckets);
  }

  public static long bucketOf(long keyHash, long buckets) {
    return ((keyHash >>> 32) * buckets) >>> 32;
  }

  /** Appends the row for a key, which is given as its JSON text, and returns the key's hash. */
  public static long appendRow(
      Bytes to, byte[] text, int keyStart, int keyLength, long position, List<String> group) {
    to.appendByte('[').append(text, keyStart, keyLength).appendByte(',').appendDigits(position);
    if (!group.isEmpty()) {
      JsonText.appendArray(to.appendByte(','), group);
    }
    to.appendByte(']');
    return Hashing.xxh3_64().hashBytesToLong(text, keyStart, keyLength);
  }

  /** The places of a key, in the order of their groups; none if the listing lacks it. */
  public static List<IndexedPlace> find(byte[] bucket, List<String> key) {
    var places = new ArrayList<IndexedPlace>();
    try (JsonParser parser = JsonDocuments.parser(bucket)) {
      parser.nextToken();
      while (parser.nextToken() == JsonToken.START_ARRAY) {
        boolean composite = parser.nextToken() == JsonToken.START_ARRAY;
        List<String> rowKey =
            composite ? JsonDocuments.readTexts(parser) : List.of(parser.getText());
        long position = parser.nextLongValue(0);
        List<String> group = List.of();
        if (parser.nextToken() == JsonToken.START_ARRAY) {
          group = JsonDocuments.readTexts(parser);
          parser.nextToken();
        }
        if (rowKey.equals(key)) {
          places.add(new IndexedPlace(group, position));
        }
      }
    } catch (IOException e) {
      throw PrepageException.failed("a bucket of the index in Redis is damaged", e);
    }
    return places;
  }
}
