package dev.prepage.runs;

import dev.prepage.temp.TempFile;
import dev.prepage.temp.TempOutput;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;

/**
 * A file of {@link HashedRecords}, in the order of their hashes' leading bits.
 *
 * @param partBytes how much it holds of each of {@link #PARTS} equal parts of all hashes
 * @param sources how many files were merged into it, or 1
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared as a record.
public record HashedFile(TempFile file, int[] partBytes, int sources) implements Serializable {
  /** A task takes whole parts, so this many can share the work. */
  static final int PARTS = 256;

  public static long bytes(List<HashedFile> files) {
    return files.stream().mapToLong(each -> each.file.length()).sum();
  }

  /** Writes several files as one, whose records still know the file that they first stood in. */
  public static HashedFile merge(Workspace workspace, List<HashedFile> files) {
    int[] partBytes = new int[PARTS];
    for (HashedFile each : files) {
      Arrays.setAll(partBytes, part -> Math.addExact(partBytes[part], each.partBytes[part]));
    }
    var header = new byte[HashedRecords.HEADER_BYTES];
    try (var out = new TempOutput(workspace.temp(), "merged")) {
      HashShare.of(files, HashedRecords.SLOTS, 0, HashedRecords.SLOTS)
          .read(
              workspace,
              (source, hash, bytes, offset, length) -> {
                HashedRecords.putHeader(header, 0, header.length + length, source, hash);
                out.write(header, 0, header.length);
                out.write(bytes, offset, length);
              },
              shard -> {});
      return new HashedFile(
          out.file(), partBytes, files.stream().mapToInt(HashedFile::sources).sum());
    }
  }

  static int partOf(int slot) {
    return slot / (HashedRecords.SLOTS / PARTS);
  }

  long startOf(int part) {
    return Arrays.stream(partBytes, 0, part).asLongStream().sum();
  }
}
