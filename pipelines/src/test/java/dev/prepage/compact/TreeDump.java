package dev.prepage.compact;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.github.luben.zstd.Zstd;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.zip.CRC32C;

/**
 * Reads a compact generation's trees whole, as the manual describes them, with none of our code.
 */
public final class TreeDump {
  /** A row of a block. */
  public record Pair(ByteBuffer prefix, ByteBuffer value) {
    /** The prefix as a group's values. */
    public List<String> group() {
      return parts(prefix);
    }

    public String text() {
      return UTF_8.decode(value.duplicate()).toString();
    }
  }

  private final JsonNode meta;
  private final Function<String, byte[]> get;
  private final Set<String> keys = new HashSet<>();
  private long bytes;

  /** The function gets a key under the prefix "prepage". */
  public TreeDump(JsonNode meta, Function<String, byte[]> get) {
    this.meta = meta;
    this.get = get;
  }

  /** The keys of all nodes; none if the generation is plain. */
  public Set<String> keys() {
    keys.clear();
    bytes = 0;
    List.of("entriesRoot", "groupsRoot", "indexRoot").forEach(this::rows);
    return keys;
  }

  /** Of the values of {@link #keys}. */
  public long bytes() {
    return bytes;
  }

  /** The rows of the tree whose root a field of the meta names. */
  public List<Pair> rows(String root) {
    var rows = new ArrayList<Pair>();
    if (!meta.path(root).asText().isEmpty()) {
      read(ByteBuffer.wrap(Base64.getDecoder().decode(meta.get(root).asText())), rows);
    }
    return rows;
  }

  public static List<String> parts(ByteBuffer encoded) {
    var parts = new ArrayList<String>();
    ByteBuffer part = ByteBuffer.allocate(encoded.remaining());
    for (int at = encoded.position(); at < encoded.limit(); at++) {
      if (encoded.get(at) == 0) {
        parts.add(UTF_8.decode(part.flip()).toString());
        part.clear();
      } else {
        part.put((byte) (encoded.get(at) - 1));
      }
    }
    return parts;
  }

  public static long number(ByteBuffer in) {
    int next = in.get();
    return next >= 0 ? next : (next & 0x7F) | number(in) << 7;
  }

  public static ByteBuffer string(ByteBuffer in) {
    int length = (int) number(in);
    return in.position(in.position() + length).slice(in.position() - length, length);
  }

  private void read(ByteBuffer reference, List<Pair> rows) {
    long end = rows.size() + number(reference);
    long height = number(reference);
    String key =
        "prepage:%s:%s:node:%s:%s"
            .formatted(
                meta.get("listing").asText(),
                UTF_8.decode(string(reference)),
                number(reference),
                number(reference));
    long bytesAtTheEnd = bytes + number(reference);
    byte[] stored = get.apply(key);
    assertThat(stored).as(key).isNotNull();
    var checksum = new CRC32C();
    checksum.update(stored);
    assertThat((int) checksum.getValue()).as(key).isEqualTo(reference.getInt());
    keys.add(key);
    bytes += stored.length;

    ByteBuffer node = ByteBuffer.wrap(Zstd.decompress(stored));
    for (long left = number(node); left > 0; left--) {
      var row = new Pair(string(node), string(node));
      if (height == 0) {
        rows.add(row);
      } else {
        read(row.value, rows);
      }
    }
    assertThat(List.of((long) rows.size(), bytes)).as(key).containsExactly(end, bytesAtTheEnd);
  }
}
