package dev.prepage.temp;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Removes files on a few threads of its own, since a removal may wait for the disk. */
final class Removals {
  private static final int THREADS = 4;
  private static final ThreadPoolExecutor POOL =
      new ThreadPoolExecutor(
          THREADS, THREADS, 100, TimeUnit.MILLISECONDS, new LinkedBlockingQueue<>());

  static {
    POOL.allowCoreThreadTimeOut(true);
  }

  private Removals() {}

  /** Whether it worked shows only in the file being gone. */
  static CompletableFuture<?> start(Path file) {
    return CompletableFuture.runAsync(() -> file.toFile().delete(), POOL);
  }

  static void removeAll(List<Path> files) throws IOException {
    files.stream().map(Removals::start).toList().forEach(CompletableFuture::join);
    // Again, to learn the cause of a failure.
    for (Path file : files) {
      Files.deleteIfExists(file);
    }
  }
}
