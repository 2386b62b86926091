package dev.prepage.temp;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/**
 * Tells a live local temp folder from an abandoned one, by a file lock that ends with its process.
 */
final class FolderLock implements Closeable {
  private static final String LOCK = "lock";

  /**
   * A file that names this process. Closing any channel of a file drops the process's lock on it,
   * so a process must know its own folders without probing them.
   */
  private static final String OWNER =
      "owner-"
          + ProcessHandle.current().pid()
          + "-"
          + ProcessHandle.current().info().startInstant().map(Instant::toEpochMilli).orElse(0L);

  /** A folder without data may be one that its build is about to lock. */
  private static final Duration TIME_TO_LOCK = Duration.ofHours(1);

  private final FileChannel channel;

  /** Locks a new folder, before any data is written to it. */
  FolderLock(Path folder) throws IOException {
    channel = FileChannel.open(folder.resolve(LOCK), CREATE_NEW, WRITE);
    try {
      channel.tryLock();
    } catch (IOException unsupported) {
      // Where locking fails, so does probing, and the folder is left alone.
    }
    Files.createFile(folder.resolve(OWNER));
  }

  static boolean isAbandoned(Path folder, List<Path> files) throws IOException {
    boolean hadTimeToLock =
        files.stream().anyMatch(file -> !file.endsWith(LOCK))
            || Files.getLastModifiedTime(folder)
                .toInstant()
                .isBefore(Instant.now().minus(TIME_TO_LOCK));
    if (!hadTimeToLock || Files.exists(folder.resolve(OWNER))) {
      return false;
    }
    try (FileChannel probe = FileChannel.open(folder.resolve(LOCK), WRITE)) {
      return probe.tryLock() != null;
    } catch (NoSuchFileException halfRemoved) {
      return true;
    } catch (OverlappingFileLockException probedByAnotherThread) {
      return false;
    }
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }
}
