package dev.prepage.store.file.content;

import dev.prepage.model.IoFailures;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The bytes of one part of a file, uncompressed. */
public final class Content implements AutoCloseable {
  private final String name;
  private final FileRange range;
  private final InputStream text;
  private final @Nullable FileCompression compression;
  private long reported;

  private Content(FilePart part, FileRange range, @Nullable FileCompression compression)
      throws IOException {
    this.name = part.file().name();
    this.range = range;
    this.compression = compression;
    this.reported = part.start();
    if (compression != null && part.end() < Integer.BYTES) {
      throw new EOFException();
    }
    this.text = compression == null ? range : compression.open(range);
  }

  public static Content open(FilePart part) throws IOException {
    var range = new FileRange(part);
    FileCompression compression = null;
    try {
      compression = part.start() == 0 ? compressionOf(part.file(), range).orElse(null) : null;
      return new Content(part, range, compression);
    } catch (IOException e) {
      range.close();
      throw compression == null ? e : compression.explain(e);
    }
  }

  public static boolean isCompressed(ListedFile file) throws IOException {
    try (var range = new FileRange(FilePart.whole(file))) {
      return compressionOf(file, range).isPresent();
    }
  }

  /** Up to that many bytes from the start of a part. */
  public static byte[] head(FilePart part, int length) throws IOException {
    try (Content content = open(part)) {
      return content.text.readNBytes(length);
    }
  }

  /** Reads fewer bytes than asked for only at the end. */
  int read(byte[] into, int offset, int length) throws IOException {
    try {
      return text.readNBytes(into, offset, length);
    } catch (IOException e) {
      throw compression == null ? e : compression.explain(e);
    }
  }

  /** How many bytes of the file were read since the last call. */
  public long takeProgress() {
    long amount = range.position() - reported;
    reported += amount;
    return amount;
  }

  @Override
  public void close() {
    try {
      text.close();
    } catch (IOException e) {
      throw IoFailures.cannot("close " + name, e);
    }
  }

  /** Only its name can tell that a file was cut off within its first bytes. */
  private static Optional<FileCompression> compressionOf(ListedFile file, FileRange range)
      throws IOException {
    byte[] head = range.readNBytes(Integer.BYTES);
    range.seek(0);
    return head.length < 2 ? FileCompression.named(file.name()) : FileCompression.of(head);
  }
}
