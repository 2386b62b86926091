package dev.prepage.store.file;

import dev.prepage.model.EntryTraits;
import dev.prepage.store.source.Partition;
import dev.prepage.store.source.Scan;
import dev.prepage.store.source.Source;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * A bucket of files: JSON Lines, JSON arrays or back-to-back objects, plain or gzip. The files are
 * listed afresh for every scan.
 */
public final class FileSource implements Source {
  private static final long PART_BYTES = 64 << 20;

  private final List<String> filesGlobsFolders;
  private final long partBytes;

  private FileSource(List<String> filesGlobsFolders, long partBytes) {
    this.filesGlobsFolders = List.copyOf(filesGlobsFolders);
    this.partBytes = partBytes;
  }

  /** The files in the order of these arguments, and in natural name order within each. */
  public static FileSource of(List<String> filesGlobsFolders) {
    return new FileSource(filesGlobsFolders, PART_BYTES);
  }

  /** The same bucket in partitions of about this size, which never changes what is read. */
  FileSource withPartBytes(long bytes) {
    if (bytes < 1) {
      throw new IllegalArgumentException("a part has at least one byte");
    }
    return new FileSource(filesGlobsFolders, bytes);
  }

  @Override
  public String description() {
    return String.join(
        ", ",
        filesGlobsFolders.stream()
            .map(name -> Path.of(name).toAbsolutePath().normalize().toString())
            .toList());
  }

  @Override
  public boolean isStore() {
    return false;
  }

  @Override
  public boolean reads(Path file) {
    return filesGlobsFolders.stream().anyMatch(argument -> FileFinder.covers(argument, file));
  }

  @Override
  public EntryTraits traits() {
    return EntryTraits.VALUES_ONLY;
  }

  @Override
  public Scan scan() {
    var found = new FileFinder(filesGlobsFolders);
    List<ListedFile> files = found.files();
    return new FileScan(
        files, Partitioner.divide(files, partBytes), found.skipped(), new LineCounter());
  }

  private record FileScan(
      List<ListedFile> files, List<FilePartition> parts, long skippedFiles, LineCounter lines)
      implements Scan {
    @Override
    public List<Partition> partitions() {
      return List.copyOf(parts);
    }

    @Override
    public void confirmComplete() {
      files.forEach(ListedFile::checkNotReplaced);
    }

    @Override
    public String place(int partition, long position) {
      FilePart part = parts.get(partition).partAt(position);
      return lines.place(part.file(), FilePartition.offsetAt(position));
    }

    @Override
    public Optional<Instant> writtenAt() {
      return files.stream().map(ListedFile::modified).max(Comparator.naturalOrder());
    }

    @Override
    public void close() {
      lines.close();
    }

    @Override
    public long size() {
      return files.stream().mapToLong(ListedFile::size).sum();
    }
  }
}
