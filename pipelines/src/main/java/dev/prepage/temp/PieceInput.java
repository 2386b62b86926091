package dev.prepage.temp;

import dev.prepage.model.Bytes;

/**
 * Reads forward through {@link Pieces}, and removes each piece that it has passed from end to end.
 * So nobody else may need what lies between its first read and its last, now or later.
 */
public final class PieceInput {
  private final TempFolder folder;
  private final Pieces pieces;
  private final int windowBytes;
  private final Bytes window;
  private long windowStart;
  private long nextToRemove = -1;

  public PieceInput(TempFolder folder, Pieces pieces, int windowBytes) {
    this.folder = folder;
    this.pieces = pieces;
    this.windowBytes = windowBytes;
    window = HeldFiles.of(folder).firstWindow(pieces.file());
  }

  /** Appends bytes of the file to a buffer. */
  public void copy(long position, int length, Bytes to) {
    long offset = position - windowStart;
    if (offset + length <= window.length()) {
      to.append(window.array(), (int) offset, length);
    } else {
      copyInParts(position, position + length, to);
    }
  }

  private void copyInParts(long from, long end, Bytes to) {
    for (long position = from; position < end; ) {
      long inWindow = windowStart + window.length() - position;
      if (inWindow > 0) {
        int length = (int) Math.min(inWindow, end - position);
        to.append(window.array(), (int) (position - windowStart), length);
        position += length;
      } else if (end - position > windowBytes) {
        position += read(position, end - position, to);
      } else {
        windowStart = position;
        read(position, Math.min(windowBytes, pieces.length() - position), window.clear());
      }
    }
  }

  /** Stops at the piece's end, since another reader may have removed the next one. */
  private int read(long position, long wanted, Bytes to) {
    long piece = position / pieces.pieceBytes();
    long offset = position % pieces.pieceBytes();
    if (nextToRemove < 0) {
      nextToRemove = offset == 0 ? piece : piece + 1;
    }
    for (; nextToRemove < piece; nextToRemove++) {
      folder.discard(Pieces.name(pieces.file(), nextToRemove));
    }
    int length = (int) Math.min(wanted, pieces.pieceBytes() - offset);
    folder.read(Pieces.name(pieces.file(), piece), offset, length, to);
    return length;
  }
}
