package dev.prepage.temp;

import dev.prepage.model.Bytes;

/** A temp file that is being written. It is complete once closed. */
public interface TempOutput extends AutoCloseable {
  String file();

  long position();

  /** What was written so far, for a {@link PieceInput}. */
  Pieces pieces();

  void write(byte[] bytes, int offset, int length);

  default void write(Bytes bytes) {
    write(bytes.array(), 0, bytes.length());
  }

  @Override
  void close();
}
