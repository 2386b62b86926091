package dev.prepage.temp;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.prepage.model.Background;
import dev.prepage.model.PrepageException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.channels.SeekableByteChannel;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Temp files in a folder of this machine's, or in one that it shares with the workers. */
final class LocalTempStore implements TempStore {
  private static final long serialVersionUID = 1;

  private final String location;
  private transient @Nullable FolderLock lock;

  LocalTempStore(String location) {
    this.location = location;
  }

  @Override
  public String location() {
    return location;
  }

  @Override
  public Optional<Path> localPath() {
    return Optional.of(Path.of(location));
  }

  /**
   * The folder is for its owner only, as it holds a copy of the bucket. Also removes the folders
   * that killed builds left beside it.
   */
  @Override
  public void make() {
    Path folder = Path.of(location);
    try {
      Path parent = folder.resolve("..").normalize();
      if (!Files.isDirectory(parent)) {
        Files.createDirectories(parent);
      }
      Files.createDirectory(
          folder,
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
      lock = new FolderLock(folder);
    } catch (IOException e) {
      throw failure("make", e);
    }
    removeAbandonedBeside(folder);
  }

  /** Beam's local channel would write 8 KB at a time, and make a removed folder anew. */
  @Override
  public WritableByteChannel create(String file) throws IOException {
    return FileChannel.open(Path.of(location, file), CREATE_NEW, WRITE);
  }

  @Override
  public SeekableByteChannel open(String file) throws IOException {
    return FileChannel.open(Path.of(location, file));
  }

  @Override
  public PendingRead startRead(String file, long position, int length) {
    return buffer -> TempFile.read(this, file, position, length, buffer);
  }

  @Override
  public int largestUsefulRead() {
    return 128 << 10;
  }

  @Override
  public void rename(String from, String to) throws IOException {
    Files.move(Path.of(location, from), Path.of(location, to), StandardCopyOption.ATOMIC_MOVE);
  }

  /** In the background, since a removal may wait for the disk. */
  @Override
  public void discard(List<TempFile> files) {
    List<Path> paths = files.stream().map(file -> Path.of(location, file.name())).toList();
    var unused = Background.start(() -> survivorsOfRemoving(paths));
  }

  @Override
  public void remove() {
    Path folder = Path.of(location);
    try (FolderLock released = lock) {
      if (TempNames.isBuildFolder(location) && Files.isDirectory(folder, NOFOLLOW_LINKS)) {
        for (Path file : survivorsOfRemoving(list(folder))) {
          Files.deleteIfExists(file); // Again, to learn the cause.
        }
        Files.deleteIfExists(folder);
      }
    } catch (IOException e) {
      throw failure("remove", e);
    }
  }

  private static List<Path> survivorsOfRemoving(List<Path> files) {
    return files.parallelStream().filter(file -> !file.toFile().delete()).toList();
  }

  private static void removeAbandonedBeside(Path own) {
    try {
      list(own.resolve("..").normalize()).forEach(sibling -> removeIfAbandoned(sibling, own));
    } catch (IOException e) {
      // A parent may allow making folders and not listing them.
    }
  }

  private static void removeIfAbandoned(Path folder, Path own) {
    try {
      if (TempNames.isBuildFolder(folder.toString())
          && Files.isDirectory(folder, NOFOLLOW_LINKS)
          && Files.getOwner(folder, NOFOLLOW_LINKS).equals(Files.getOwner(own))
          && FolderLock.isAbandoned(folder, list(folder))) {
        new LocalTempStore(folder.toString()).remove();
      }
    } catch (IOException | PrepageException e) {
      // Another build may be removing it. If not, the next one tries again.
    }
  }

  private static List<Path> list(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.toList();
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }
}
