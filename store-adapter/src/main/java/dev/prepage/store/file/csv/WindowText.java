package dev.prepage.store.file.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.prepage.store.file.content.Window;
import java.io.IOException;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;

/**
 * A window's UTF-8 as text, with one more line feed at the end. That ends every row but one with an
 * open quote, which the CSV library would otherwise take as whole.
 */
final class WindowText extends Reader {
  /** Stands for bytes that are not UTF-8. It is a noncharacter, which no real text has. */
  static final char NOT_UTF_8 = '\ufffe';

  private final Window window;
  private final CharsetDecoder decoder =
      UTF_8
          .newDecoder()
          .onMalformedInput(CodingErrorAction.REPLACE)
          .replaceWith(String.valueOf(NOT_UTF_8));
  private ByteBuffer bytes;
  private boolean lineFeedGiven;
  private boolean exhausted;

  WindowText(Window window) {
    this.window = window;
    bytes = ByteBuffer.wrap(window.bytes(), 0, window.length());
    bytes.position(window.hasByteOrderMark(0) ? Window.BYTE_ORDER_MARK_BYTES : 0);
  }

  /** Whether the library has asked for more than there is. */
  boolean exhausted() {
    return exhausted;
  }

  @Override
  public int read(char[] into, int offset, int length) throws IOException {
    CharBuffer text = CharBuffer.wrap(into, offset, length);
    decoder.decode(bytes, text, window.atEnd());
    while (text.position() == offset && !window.atEnd()) {
      window.fill(window.start() + bytes.position());
      bytes = ByteBuffer.wrap(window.bytes(), 0, window.length());
      decoder.decode(bytes, text, window.atEnd());
    }
    if (text.position() == offset && !lineFeedGiven) {
      lineFeedGiven = true;
      text.put('\n');
    }
    exhausted = text.position() == offset;
    return exhausted ? -1 : text.position() - offset;
  }

  @Override
  public void close() {}
}
