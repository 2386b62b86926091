package dev.prepage.temp;

import java.io.Serializable;

/** A temp file that is stored as files of a fixed size, so that it can be removed bit by bit. */
public record Pieces(String file, long pieceBytes, long length) implements Serializable {
  /** A piece size that leaves a file in one piece, which reading never removes. */
  public static final long WHOLE = Long.MAX_VALUE;

  /** Starts removing what is left of it. */
  public void discard(TempFolder folder) {
    for (long piece = 0; piece <= length / pieceBytes; piece++) {
      folder.discard(name(file, piece));
    }
  }

  static String name(String file, long piece) {
    return piece == 0 ? file : file + "." + piece;
  }
}
