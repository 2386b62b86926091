package dev.prepage.store.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.prepage.model.StoredEntry;
import dev.prepage.model.json.JsonScanner;
import dev.prepage.store.file.content.ByteSearch;
import dev.prepage.store.source.PartitionReader;
import dev.prepage.store.source.RecordSink;
import dev.prepage.store.source.Scan;
import dev.prepage.store.source.SourceEvent;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.GZIPOutputStream;

/** All that a read of files gives, in order, with the places. */
final class Reading implements RecordSink {
  static final String TOO_LARGE = "<too large>";
  static final String UNREADABLE = "<unreadable>";

  final List<String> records = new ArrayList<>();

  /** Such as {@code 12} or {@code 1:300}: without the file's name. */
  final List<String> lines = new ArrayList<>();

  final List<String> causes = new ArrayList<>();

  private final Scan scan;
  private final JsonScanner scanner = new JsonScanner();
  private boolean takesLines;
  private int partition;
  private long lastPosition = -1;
  private long progress;

  Reading(Scan scan) {
    this.scan = scan;
  }

  static Reading of(Path path) {
    return of(source(path));
  }

  static Reading of(FileSource source) {
    try (Scan scan = source.scan()) {
      return new Reading(scan).toEnd();
    }
  }

  /** As a build reads: finding the ends of lines by parsing them. */
  static Reading parsing(FileSource source) {
    var reading = new Reading(source.scan());
    reading.takesLines = true;
    return reading.toEnd();
  }

  static FileSource source(Path path) {
    return FileSource.of(List.of(path.toString()));
  }

  static byte[] gzip(String text) throws IOException {
    var bytes = new ByteArrayOutputStream();
    try (var out = new GZIPOutputStream(bytes)) {
      out.write(text.getBytes(UTF_8));
    }
    return bytes.toByteArray();
  }

  Reading toEnd() {
    for (; partition < scan.partitions().size(); partition++) {
      lastPosition = -1;
      try (PartitionReader reader = scan.partitions().get(partition).open()) {
        while (reader.readBatch(this)) {}
      }
    }
    scan.confirmComplete();
    assertThat(progress).isEqualTo(scan.size());
    return this;
  }

  @Override
  public void record(byte[] bytes, int offset, int length, long position) {
    add(new String(bytes, offset, length, UTF_8), position);
  }

  @Override
  public int line(byte[] bytes, int offset, int limit, long position) {
    int next = takesLines ? scanner.scanLine(bytes, offset, limit) : -1;
    if (next >= 0) {
      record(bytes, offset, ByteSearch.trimmedEnd(bytes, offset, next) - offset, position);
    }
    return next;
  }

  @Override
  public void unreadable(long position, String cause) {
    add(UNREADABLE, position);
    causes.add(cause);
  }

  @Override
  public void unreadable(String key, String cause) {
    throw new AssertionError("files name places by position");
  }

  @Override
  public void tooLarge(long position) {
    add(TOO_LARGE, position);
  }

  @Override
  public void progress(long amount) {
    progress += amount;
  }

  @Override
  public void entry(StoredEntry entry) {
    records.add(entry.key().get(0) + "=" + new String(entry.value(), UTF_8));
  }

  @Override
  public void count(SourceEvent event) {
    throw new AssertionError("files have no events");
  }

  private void add(String record, long position) {
    if (position <= lastPosition) {
      throw new AssertionError("position " + position + " follows " + lastPosition);
    }
    lastPosition = position;
    records.add(record);
    String place = scan.place(partition, position);
    lines.add(place.substring(place.indexOf(':') + 1));
  }
}
