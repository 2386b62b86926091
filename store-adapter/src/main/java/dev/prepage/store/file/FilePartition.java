package dev.prepage.store.file;

import dev.prepage.store.source.EntrySink;
import dev.prepage.store.source.Partition;
import dev.prepage.store.source.PartitionReader;
import dev.prepage.store.source.RecordSink;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One part of a large file, or several small files. A position holds the number of a part above the
 * offset in its file's uncompressed content.
 */
record FilePartition(String name, List<FilePart> parts) implements Partition {
  private static final int OFFSET_BITS = 44;

  static FilePartition ofPart(FilePart part, int number, int count) {
    String name = part.file().name();
    return new FilePartition(
        count == 1 ? name : name + ", part " + number + " of " + count, List.of(part));
  }

  static FilePartition ofFiles(List<FilePart> files) {
    String first = files.get(0).file().name();
    return new FilePartition(
        files.size() == 1 ? first : first + " and " + (files.size() - 1) + " more",
        List.copyOf(files));
  }

  static long offsetAt(long position) {
    return position & ((1L << OFFSET_BITS) - 1);
  }

  FilePart partAt(long position) {
    return parts.get((int) (position >>> OFFSET_BITS));
  }

  @Override
  public PartitionReader open() {
    return new Reader(parts);
  }

  private static final class Reader implements PartitionReader {
    private final List<FilePart> parts;
    private final Window window = new Window();
    private int number;
    private @Nullable Content content;
    private @Nullable RecordCutter cutter;

    Reader(List<FilePart> parts) {
      this.parts = parts;
    }

    @Override
    public boolean readBatch(EntrySink sink) {
      if (number == parts.size()) {
        return false;
      }
      FilePart part = parts.get(number);
      try {
        if (content == null || cutter == null) {
          part.file().checkUnchanged();
          content = Content.open(part);
          window.reset(((long) number << OFFSET_BITS) + part.start());
          window.fill(content, window.start());
          ForeignFormats.refuse(part, window);
          cutter = new RecordCutter(part, window);
        } else {
          window.fill(content, cutter.oldestNeeded());
        }
      } catch (IOException e) {
        part.file().checkUnchanged();
        throw ListedFile.cannotRead(part.file().name(), e);
      }
      if (window.atEnd()) {
        part.file().checkUnchanged();
      }
      cutter.cut(RecordSink.of(sink));
      sink.progress(content.takeProgress());
      if (window.atEnd()) {
        close();
        number++;
      }
      return number < parts.size();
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
