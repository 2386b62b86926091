package dev.prepage.store.file;

import dev.prepage.model.EntryTraits;
import dev.prepage.model.json.MalformedJsonException;
import dev.prepage.model.listing.Field;
import dev.prepage.store.file.FilePartition.Piece;
import dev.prepage.store.file.content.LineCounter;
import dev.prepage.store.file.content.LineCounter.LineAndColumn;
import dev.prepage.store.file.content.ListedFile;
import dev.prepage.store.file.json.WrappedFormat;
import dev.prepage.store.source.Partition;
import dev.prepage.store.source.Scan;
import dev.prepage.store.source.SourceEvent;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One read of the files as they were listed. */
final class FileScan implements Scan {
  static final SourceEvent PASSED_OVER =
      new SourceEvent(
          "skippedFiles", "files passed over: hidden, or of another format by their names");

  /** A record this far into a line shares it with others, and needs a column to be found. */
  private static final int FAR_COLUMN = 40;

  private final FoundInputs found;
  private final List<FormattedFile> files;
  private final List<FilePartition> partitions;
  private final LineCounter lines = new LineCounter();

  FileScan(FoundInputs found, List<FormattedFile> files, long partBytes) {
    this.found = found;
    this.files = files;
    partitions = Partitioner.divide(files, partBytes);
  }

  static EntryTraits traits(boolean keyed) {
    return new EntryTraits(keyed ? 1 : 0, false, false, null);
  }

  @Override
  public Optional<EntryTraits> traits() {
    boolean keyless =
        files.stream()
            .anyMatch(each -> !(each.format() instanceof WrappedFormat wrapped && wrapped.keyed()));
    return keyless ? Optional.of(traits(false)) : Optional.empty();
  }

  @Override
  public List<Partition> partitions() {
    return List.copyOf(partitions);
  }

  @Override
  public void confirmComplete() {
    found.files().forEach(ListedFile::checkNotReplaced);
  }

  @Override
  public String place(int partition, long position) {
    Piece piece = partitions.get(partition).pieceAt(position);
    String name = piece.part().file().name();
    long offset = FilePartition.offsetAt(position);
    if (piece.format().countsLines()) {
      return name + ":" + offset;
    }
    return spot(partition, position)
        .map(at -> name + ":" + at.line() + (at.column() > FAR_COLUMN ? ":" + at.column() : ""))
        .orElse(name + ", byte " + offset);
  }

  @Override
  public String cause(int partition, long position, String cause) {
    return spot(partition, position)
        .map(start -> MalformedJsonException.startingAt(start.column(), cause))
        .orElse(cause);
  }

  @Override
  public Optional<String> advice(String fieldName) {
    Field field = Field.required(fieldName);
    String name = field.origin() == Field.Origin.VALUE ? field.path().steps().get(0) : null;
    return files.stream()
        .filter(each -> each.file().size() > 0)
        .findFirst()
        .flatMap(first -> first.format().advice(first.file(), name));
  }

  @Override
  public Map<SourceEvent, Long> events() {
    return Map.of(PASSED_OVER, found.passedOver());
  }

  @Override
  public long size() {
    return found.files().stream().mapToLong(ListedFile::size).sum();
  }

  @Override
  public Optional<Instant> writtenAt() {
    return found.newestTime();
  }

  @Override
  public void close() {
    try (found) {
      lines.close();
    }
  }

  private Optional<LineAndColumn> spot(int partition, long position) {
    Piece piece = partitions.get(partition).pieceAt(position);
    return piece.format().countsLines()
        ? Optional.empty()
        : lines.find(piece.part().file(), FilePartition.offsetAt(position));
  }
}
