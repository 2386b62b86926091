package dev.prepage.store.file.pipe;

import dev.prepage.model.PrepageException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;

/** The standard input of this process, which serves one scan. */
public final class StandardInput implements Pipe {
  private final AtomicBoolean used = new AtomicBoolean();

  @Override
  public String name() {
    return "standard input";
  }

  @Override
  public void copyTo(Path file) throws IOException, InterruptedException {
    if (used.getAndSet(true)) {
      throw PrepageException.usage("standard input can be read only once: use --command instead");
    }
    try (OutputStream out = Files.newOutputStream(file)) {
      // On a thread of its own, because an interrupt cannot end a read of standard input.
      var copy = new FutureTask<>(() -> System.in.transferTo(out));
      var thread = new Thread(copy, "prepage-standard-input");
      thread.setDaemon(true);
      thread.start();
      copy.get();
    } catch (ExecutionException e) {
      throw e.getCause() instanceof IOException cause ? cause : new IOException(e.getCause());
    }
  }
}
