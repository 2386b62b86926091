package dev.prepage.model.order;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.prepage.model.Bytes;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Takes case and accents out of text beyond ASCII. It goes by a table of our own, because each Java
 * has another version of Unicode, and a reader must arrive at the very order keys that the build
 * did. For that reason the table may never change. It is loaded when the first such text is met.
 */
final class Folding {
  private static final int BLOCK_BITS = 8;
  private static final int BLOCK_MASK = (1 << BLOCK_BITS) - 1;

  /** By the high and the low bits of a code point: its folded UTF-8, or null if it stays. */
  private static final byte[] @Nullable [] @Nullable [] TABLE = load();

  private Folding() {}

  /** Takes valid UTF-8. */
  static void append(Bytes to, byte[] utf8, int start, int end) {
    int copied = start;
    int at = start;
    while (at < end) {
      int lead = utf8[at];
      if (lead >= 0) {
        at++;
        continue;
      }
      int length = Integer.numberOfLeadingZeros(~lead << 24);
      int codePoint = lead & (0x7F >> length);
      for (int i = 1; i < length; i++) {
        codePoint = codePoint << 6 | (utf8[at + i] & 0x3F);
      }
      var block = TABLE[codePoint >> BLOCK_BITS];
      byte[] folded = block == null ? null : block[codePoint & BLOCK_MASK];
      if (folded != null) {
        to.append(utf8, copied, at - copied).append(folded);
        copied = at + length;
      }
      at += length;
    }
    to.append(utf8, copied, end - copied);
  }

  private static byte[][][] load() {
    byte[][][] table = new byte[(Character.MAX_CODE_POINT >> BLOCK_BITS) + 1][][];
    for (String line : readLines()) {
      if (!line.startsWith("#")) {
        add(table, line.split(" ", -1));
      }
    }
    return table;
  }

  /** The first word is the folded text, and each further one a code point or a range of them. */
  private static void add(byte[][][] table, String[] words) {
    StringBuilder text = new StringBuilder();
    for (String codePoint : words[0].split("\\+", -1)) {
      if (!codePoint.equals("none")) {
        text.appendCodePoint(Integer.parseInt(codePoint, 16));
      }
    }
    byte[] folded = text.toString().getBytes(UTF_8);
    for (int i = 1; i < words.length; i++) {
      String[] range = words[i].split("-", -1);
      int last = Integer.parseInt(range[range.length - 1], 16);
      for (int codePoint = Integer.parseInt(range[0], 16); codePoint <= last; codePoint++) {
        if (table[codePoint >> BLOCK_BITS] == null) {
          table[codePoint >> BLOCK_BITS] = new byte[BLOCK_MASK + 1][];
        }
        table[codePoint >> BLOCK_BITS][codePoint & BLOCK_MASK] = folded;
      }
    }
  }

  private static String[] readLines() {
    try (InputStream table = Folding.class.getResourceAsStream("folding.txt")) {
      return new String(Objects.requireNonNull(table).readAllBytes(), UTF_8)
          .strip()
          .split("\n", -1);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
