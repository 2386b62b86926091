package dev.prepage.temp;

import dev.prepage.model.Background;
import dev.prepage.model.Bytes;
import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.apache.beam.sdk.io.FileSystems;
import org.apache.beam.sdk.io.fs.EmptyMatchTreatment;
import org.apache.beam.sdk.io.fs.MatchResult;
import org.apache.beam.sdk.io.fs.MoveOptions;
import org.apache.beam.sdk.io.fs.ResourceId;
import org.apache.beam.sdk.util.MimeTypes;
import org.jspecify.annotations.Nullable;

/**
 * Temp files on one of Beam's file systems, such as an object store. Each request waits tens of
 * milliseconds there, so reads are large, and many are under way before they are needed.
 */
final class RemoteTempStore implements TempStore {
  private static final long serialVersionUID = 1;
  private static final int READS_AT_ONCE = 32;

  private final String location;
  private transient @Nullable ThreadPoolExecutor readers;

  RemoteTempStore(String location) {
    this.location = location;
  }

  @Override
  public String location() {
    return location;
  }

  @Override
  public Optional<Path> localPath() {
    return Optional.empty();
  }

  /** An object store has no folders. */
  @Override
  public void make() {}

  @Override
  public WritableByteChannel create(String file) throws IOException {
    return FileSystems.create(resource(file), MimeTypes.BINARY);
  }

  @Override
  public SeekableByteChannel open(String file) throws IOException {
    return (SeekableByteChannel) FileSystems.open(resource(file));
  }

  @Override
  public PendingRead startRead(String file, long position, int length) {
    CompletableFuture<Bytes> read =
        CompletableFuture.supplyAsync(
            () -> TempFile.read(this, file, position, length, new Bytes(length)), readers());
    return buffer -> buffer.append(Background.join(read));
  }

  @Override
  public int largestUsefulRead() {
    return 4 << 20;
  }

  @Override
  public void rename(String from, String to) throws IOException {
    FileSystems.rename(List.of(resource(from)), List.of(resource(to)));
  }

  @Override
  public void discard(List<TempFile> files) {
    try {
      delete(files.stream().map(file -> resource(file.name())).toList());
    } catch (IOException e) {
      // Removing the folder tries again, and reports the cause.
    }
  }

  @Override
  public void remove() {
    if (TempNames.isBuildFolder(location)) {
      try {
        MatchResult files = FileSystems.match(location + "/*", EmptyMatchTreatment.ALLOW);
        delete(files.metadata().stream().map(MatchResult.Metadata::resourceId).toList());
      } catch (IOException e) {
        throw failure("remove", e);
      }
    }
  }

  private static void delete(List<ResourceId> files) throws IOException {
    FileSystems.delete(files, MoveOptions.StandardMoveOptions.IGNORE_MISSING_FILES);
  }

  private ResourceId resource(String file) {
    return FileSystems.matchNewResource(location + "/" + file, false);
  }

  /** Its threads end once they are idle, so nobody has to close it. */
  private synchronized Executor readers() {
    if (readers == null) {
      readers =
          new ThreadPoolExecutor(
              READS_AT_ONCE, READS_AT_ONCE, 1, TimeUnit.SECONDS, new LinkedBlockingQueue<>());
      readers.allowCoreThreadTimeOut(true);
    }
    return readers;
  }
}
