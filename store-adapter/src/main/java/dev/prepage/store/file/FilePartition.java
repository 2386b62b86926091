package dev.prepage.store.file;

import dev.prepage.model.PrepageException;
import dev.prepage.store.file.content.Content;
import dev.prepage.store.file.content.FilePart;
import dev.prepage.store.file.content.ForeignFormats;
import dev.prepage.store.file.content.Format;
import dev.prepage.store.file.content.RecordReader;
import dev.prepage.store.file.content.Window;
import dev.prepage.store.source.EntrySink;
import dev.prepage.store.source.Partition;
import dev.prepage.store.source.PartitionReader;
import dev.prepage.store.source.RecordSink;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One part of a large file, or several small files. A position holds the number of a piece above
 * the offset in its file's uncompressed content, or above the line.
 *
 * @param readsAhead whether it is a large file that is slow to read and could not be split
 */
record FilePartition(String name, List<Piece> pieces, boolean readsAhead) implements Partition {
  private static final int OFFSET_BITS = 44;

  record Piece(FilePart part, Format format) implements Serializable {}

  static FilePartition ofPart(Piece piece, int number, int count) {
    String name = piece.part().file().name();
    return new FilePartition(
        count == 1 ? name : name + ", part " + number + " of " + count,
        List.of(piece),
        count == 1 && piece.format().isSlowToRead());
  }

  static FilePartition ofFiles(List<Piece> files) {
    String first = files.get(0).part().file().name();
    return new FilePartition(
        files.size() == 1 ? first : first + " and " + (files.size() - 1) + " more",
        List.copyOf(files),
        false);
  }

  static long offsetAt(long position) {
    return position & ((1L << OFFSET_BITS) - 1);
  }

  Piece pieceAt(long position) {
    return pieces.get((int) (position >>> OFFSET_BITS));
  }

  @Override
  public PartitionReader open() {
    return readsAhead ? new ReadAhead(new Reader(pieces)) : new Reader(pieces);
  }

  private static final class Reader implements PartitionReader {
    private final List<Piece> pieces;
    private final Window window = new Window();
    private int number;
    private @Nullable Content content;
    private @Nullable RecordReader records;

    Reader(List<Piece> pieces) {
      this.pieces = pieces;
    }

    @Override
    public boolean readBatch(EntrySink sink) {
      if (number == pieces.size()) {
        return false;
      }
      Piece piece = pieces.get(number);
      try {
        readBatch(piece, RecordSink.of(sink));
      } catch (IOException e) {
        throw piece.part().file().cannotRead(e);
      } catch (PrepageException e) {
        // What looks broken may only be half written.
        piece.part().file().checkUnchanged();
        throw e;
      }
      return number < pieces.size();
    }

    private void readBatch(Piece piece, RecordSink sink) throws IOException {
      FilePart part = piece.part();
      if (content == null || records == null) {
        part.file().checkUnchanged();
        content = Content.open(part);
        window.reset(content, ((long) number << OFFSET_BITS) + part.start());
        window.fill(window.start());
        ForeignFormats.refuse(part, window);
        records = piece.format().open(part, window);
      }
      boolean more = records.readBatch(sink);
      sink.progress(content.takeProgress());
      if (!more) {
        part.file().checkUnchanged();
        close();
        number++;
      }
    }

    @Override
    public void close() {
      if (content != null) {
        content.close();
        content = null;
      }
    }
  }
}
