package dev.prepage.store.file;

import dev.prepage.store.file.FilePartition.Piece;
import dev.prepage.store.file.content.Content;
import dev.prepage.store.file.content.FileCompression;
import dev.prepage.store.file.content.FilePart;
import dev.prepage.store.file.content.ListedFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Splits large files where their formats allow it, and packs small ones, in input order. */
final class Partitioner {
  private static final int SEARCH_BYTES = 256 << 10;

  /** Opening a file costs about as much as reading this share of a full part. */
  private static final int FILES_PER_PARTITION = 4096;

  private static final int USUAL_COMPRESSION = 6;

  private Partitioner() {}

  static List<FilePartition> divide(List<FormattedFile> files, long partBytes) {
    var partitions = new ArrayList<FilePartition>();
    var small = new ArrayList<FormattedFile>();
    for (FormattedFile file : files) {
      if (contentBytes(file.file()) <= partBytes) {
        small.add(file);
      } else {
        pack(small, partBytes, partitions);
        small.clear();
        split(file, partBytes, partitions);
      }
    }
    pack(small, partBytes, partitions);
    return partitions;
  }

  private static void pack(List<FormattedFile> files, long partBytes, List<FilePartition> into) {
    long total = files.stream().mapToLong(file -> cost(file.file(), partBytes)).sum();
    long share = total / partCount(total, partBytes);
    var packed = new ArrayList<Piece>();
    long filled = 0;
    for (FormattedFile file : files) {
      packed.add(new Piece(FilePart.whole(file.file()), file.format()));
      filled += cost(file.file(), partBytes);
      if (filled > share) {
        into.add(FilePartition.ofFiles(packed));
        packed.clear();
        filled = 0;
      }
    }
    if (!packed.isEmpty()) {
      into.add(FilePartition.ofFiles(packed));
    }
  }

  private static long cost(ListedFile file, long partBytes) {
    return contentBytes(file) + partBytes / FILES_PER_PARTITION + 1;
  }

  private static long contentBytes(ListedFile file) {
    return file.size() * (FileCompression.named(file.name()).isPresent() ? USUAL_COMPRESSION : 1);
  }

  /** One, or an even number, so that no core of a pair reads the last part alone. */
  private static long partCount(long bytes, long partBytes) {
    return bytes <= partBytes ? 1 : ((bytes - 1) / partBytes / 2 + 1) * 2;
  }

  private static void split(FormattedFile large, long partBytes, List<FilePartition> into) {
    ListedFile file = large.file();
    var starts = new ArrayList<Long>(List.of(0L));
    try {
      long count = Content.isCompressed(file) ? 1 : partCount(file.size(), partBytes);
      long step = Math.max(1, file.size() / count);
      for (long n = 1; n < count; n++) {
        var rest = new FilePart(file, n * step, file.size());
        int found =
            large.format().partStartIn(Content.head(rest, (int) Math.min(SEARCH_BYTES, step + 2)));
        if (found >= 0 && rest.start() + found > starts.get(starts.size() - 1)) {
          starts.add(rest.start() + found);
        }
      }
    } catch (IOException e) {
      throw file.cannotRead(e);
    }
    for (int n = 1; n <= starts.size(); n++) {
      long end = n < starts.size() ? starts.get(n) : file.size();
      var piece = new Piece(new FilePart(file, starts.get(n - 1), end), large.format());
      into.add(FilePartition.ofPart(piece, n, starts.size()));
    }
  }
}
