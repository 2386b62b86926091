package dev.prepage.temp;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.prepage.model.Bytes;
import dev.prepage.model.PrepageException;
import java.io.EOFException;
import java.io.IOException;
import java.io.Serializable;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.SeekableByteChannel;
import java.nio.channels.WritableByteChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.beam.sdk.io.FileSystems;
import org.apache.beam.sdk.io.fs.EmptyMatchTreatment;
import org.apache.beam.sdk.io.fs.MatchResult;
import org.apache.beam.sdk.io.fs.MoveOptions.StandardMoveOptions;
import org.apache.beam.sdk.io.fs.ResourceId;
import org.apache.beam.sdk.util.MimeTypes;

/**
 * One build's flat folder of temp files, on any of Beam's file systems. A file is written once,
 * under a name of its own, so a retried or stale attempt cannot change what another has read.
 *
 * @param location an absolute path or a URI
 */
public record TempFolder(String location) implements Serializable {
  private static final Pattern OURS = Pattern.compile(".*[/\\\\]prepage-build-[0-9a-f]{32}");

  /** The JDK reads through a native buffer as large as the request, and keeps it. */
  private static final int LARGEST_READ = 1 << 20;

  /** Names a new folder, without making it yet. Beam's file systems must be registered by now. */
  public static TempFolder under(String parent) {
    String base = resolve(parent);
    return new TempFolder(
        base + (base.endsWith("/") ? "" : "/") + "prepage-build-" + randomHex() + randomHex());
  }

  /** Prefers /var/tmp, because /tmp is often kept in memory. */
  public static String defaultParent() {
    String chosen = System.getenv("TMPDIR");
    if (chosen != null && !chosen.isEmpty()) {
      return chosen;
    }
    return Files.isWritable(Path.of("/var/tmp"))
        ? "/var/tmp"
        : System.getProperty("java.io.tmpdir");
  }

  /**
   * Makes the folder, for its owner only, as it holds a copy of the bucket. Removes the folders
   * that killed builds left beside it.
   */
  public void make() {
    if (!isLocal()) {
      return;
    }
    Path folder = Path.of(location);
    try {
      Path parent = folder.resolve("..").normalize();
      if (!Files.isDirectory(parent)) {
        Files.createDirectories(parent);
      }
      Files.createDirectory(
          folder,
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
      FolderLocks.hold(folder);
    } catch (IOException e) {
      throw failure("make", e);
    }
    FolderLocks.removeAbandonedBeside(folder);
  }

  /**
   * Until the folder is removed, lets files stay on the heap, where only this JVM can read them.
   *
   * @param values whether {@link Stored} values stay as well, beside that many bytes
   */
  public void holdOnHeap(long bytes, boolean values) {
    HeldFiles.open(this, bytes, values);
  }

  /** Starts a file whose name no other attempt has. */
  public TempOutput create(String kind) {
    return new FileOutput(this, newName(kind), Pieces.WHOLE);
  }

  /**
   * The same for a file of a known length, which stays on the heap if there is room. If not, it is
   * stored in {@link Pieces}; only a local folder takes more than one.
   */
  public TempOutput create(String kind, long length, long pieceBytes) {
    String file = newName(kind);
    return HeldFiles.of(this)
        .create(file, length)
        .orElseGet(() -> new FileOutput(this, file, pieceBytes));
  }

  public boolean isLocal() {
    return !isUri(location);
  }

  /** Appends part of a file to a buffer. The file is open during the call only. */
  public Bytes read(String file, long position, int length, Bytes to) {
    Optional<Bytes> held = HeldFiles.of(this).content(file);
    if (held.isPresent()) {
      return to.append(held.get().array(), (int) position, length);
    }
    try (SeekableByteChannel channel = open(file)) {
      channel.position(position);
      for (int at = to.extend(length); at < to.length(); ) {
        int read =
            channel.read(ByteBuffer.wrap(to.array(), at, Math.min(to.length() - at, LARGEST_READ)));
        if (read < 0) {
          throw new EOFException(file + " ends too soon");
        }
        at += read;
      }
      return to;
    } catch (IOException e) {
      throw failure("read from", e);
    }
  }

  /**
   * Starts removing a file, if the folder is local. If not, or on failure, it goes with the folder.
   */
  public void discard(String file) {
    if (!HeldFiles.of(this).discard(file) && isLocal()) {
      var unused = Removals.start(Path.of(location, file));
    }
  }

  /** Removes the folder and its files, if it is one that {@link #under} named. */
  public void remove() {
    if (!isOurs()) {
      return;
    }
    try {
      if (!isLocal()) {
        MatchResult files = FileSystems.match(location + "/*", EmptyMatchTreatment.ALLOW);
        FileSystems.delete(
            files.metadata().stream().map(MatchResult.Metadata::resourceId).toList(),
            StandardMoveOptions.IGNORE_MISSING_FILES);
      } else if (Files.isDirectory(Path.of(location), LinkOption.NOFOLLOW_LINKS)) {
        try (Stream<Path> files = Files.list(Path.of(location))) {
          Removals.removeAll(files.toList());
        }
        Files.deleteIfExists(Path.of(location));
      }
    } catch (IOException e) {
      throw failure("remove", e);
    } finally {
      HeldFiles.close(this);
      FolderLocks.release(location);
    }
  }

  WritableByteChannel openNew(String file) {
    try {
      // Beam's local channel writes 8 KB at a time, and would make a removed folder anew.
      return isLocal()
          ? FileChannel.open(Path.of(location, file), CREATE_NEW, WRITE)
          : FileSystems.create(resource(file), MimeTypes.BINARY);
    } catch (IOException e) {
      throw failure("write to", e);
    }
  }

  boolean isOurs() {
    return OURS.matcher(location).matches();
  }

  SeekableByteChannel open(String file) throws IOException {
    return isLocal()
        ? FileChannel.open(Path.of(location, file))
        : (SeekableByteChannel) FileSystems.open(resource(file));
  }

  void rename(String from, String to) throws IOException {
    FileSystems.rename(List.of(resource(from)), List.of(resource(to)));
  }

  PrepageException failure(String action, Exception cause) {
    String reason =
        cause instanceof NoSuchFileException
            ? "it is gone, or not shared with this worker"
            : cause instanceof AccessDeniedException ? "permission denied" : cause.getMessage();
    return PrepageException.failed(
        "cannot %s the temp folder %s: %s. A build needs room there for a copy of the bucket;"
                .formatted(action, location, reason)
            + " --temp-location names another place",
        cause);
  }

  private ResourceId resource(String file) {
    return FileSystems.matchNewResource(location + "/" + file, false);
  }

  private static String resolve(String parent) {
    try {
      if (parent.regionMatches(true, 0, "file:", 0, "file:".length())) {
        return Path.of(URI.create(parent)).toString();
      }
      if (!isUri(parent) || parent.startsWith("/")) {
        return Path.of(parent).toAbsolutePath().toString();
      }
      FileSystems.matchNewResource(parent, true);
      return parent;
    } catch (IllegalArgumentException e) {
      throw PrepageException.usage(
          "cannot use this --temp-location: "
              + e.getMessage()
              + ". Give a folder, or the URI of a Beam file system that is on the class path");
    }
  }

  private static boolean isUri(String location) {
    return location.contains("://");
  }

  static String newName(String kind) {
    return kind + "-" + randomHex();
  }

  private static String randomHex() {
    return Long.toHexString(ThreadLocalRandom.current().nextLong() | Long.MIN_VALUE);
  }
}
