package dev.prepage.store.file.content;

import com.github.luben.zstd.ZstdIOException;
import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.zip.ZipException;

/** The compressions that are read. A file's first bytes tell which it has, whatever its name. */
public enum FileCompression {
  GZIP,
  ZSTD;

  /** The one that a name's last ending stands for. */
  public static Optional<FileCompression> named(String fileName) {
    String name = fileName.toLowerCase(Locale.ROOT);
    return Arrays.stream(values())
        .filter(each -> each.endings().stream().anyMatch(name::endsWith))
        .findFirst();
  }

  /** Looks at a file's first four bytes, or fewer if it is shorter. */
  static Optional<FileCompression> of(byte[] head) {
    if (startsWith(head, 0x1f, 0x8b)) {
      return Optional.of(GZIP);
    }
    // pzstd starts with a frame that is to be skipped.
    boolean zstd = startsWith(head, 0x28, 0xb5) || startsWith(head, 0x50, 0x2a, 0x4d, 0x18);
    return zstd ? Optional.of(ZSTD) : Optional.empty();
  }

  InputStream open(FileRange file) throws IOException {
    return this == GZIP ? new WholeGzip(file) : new ZstdInputStreamNoFinalizer(file);
  }

  IOException explain(IOException cause) {
    String data = "the " + name().toLowerCase(Locale.ROOT) + " data is ";
    String advice = "; copy or export the file again";
    String reason = String.valueOf(cause.getMessage());
    if (cause instanceof EOFException || reason.startsWith("Truncated")) {
      return new IOException(data + "truncated" + advice, cause);
    }
    if (cause instanceof ZstdIOException && reason.contains("memory")) {
      return new IOException(data + "compressed with --long above 27; use a lower value", cause);
    }
    return cause instanceof ZipException || cause instanceof ZstdIOException
        ? new IOException(data + "damaged (" + reason + ")" + advice, cause)
        : cause;
  }

  private List<String> endings() {
    return this == GZIP ? List.of(".gz", ".gzip") : List.of(".zst", ".zstd");
  }

  private static boolean startsWith(byte[] head, int... magic) {
    for (int i = 0; i < magic.length; i++) {
      if (i == head.length || head[i] != (byte) magic[i]) {
        return false;
      }
    }
    return true;
  }
}
