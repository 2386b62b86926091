package dev.prepage.temp;

import dev.prepage.model.Bytes;
import dev.prepage.model.IoFailures;
import dev.prepage.model.PrepageException;
import java.io.IOException;
import java.io.Serializable;
import java.nio.channels.SeekableByteChannel;
import java.nio.channels.WritableByteChannel;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * One build's flat folder of temp files. A file is written once and never changed, so a retried or
 * stale task cannot disturb what another has read. Several threads may use a store at once.
 */
public interface TempStore extends Serializable {
  /** A read that may already be under way. */
  @FunctionalInterface
  interface PendingRead {
    void appendTo(Bytes buffer);
  }

  /** Names a new folder, without making it yet. Beam's file systems must be registered by now. */
  static TempStore under(String parent) {
    return at(TempNames.newFolder(parent));
  }

  /** The folder that has this {@link #location}. */
  static TempStore at(String location) {
    return TempNames.isUri(location) ? new RemoteTempStore(location) : new LocalTempStore(location);
  }

  /** An absolute path or a URI. */
  String location();

  /** The folder, if programs can use it as one of this machine's. */
  Optional<Path> localPath();

  /** Makes the folder. It stays in use until this same object removes it. */
  void make();

  WritableByteChannel create(String file) throws IOException;

  SeekableByteChannel open(String file) throws IOException;

  /** Announces a read, so that a store which is slow to answer can begin it now. */
  PendingRead startRead(String file, long position, int length);

  /** The size beyond which larger reads gain nothing. */
  int largestUsefulRead();

  /** Replaces any file that has the new name. */
  void rename(String from, String to) throws IOException;

  /** Frees the room of files early, as far as it can. What is left goes with the folder. */
  void discard(List<TempFile> files);

  /** Removes the folder and its files, if it is one that {@link #under} named. */
  void remove();

  /** Words a failure to act on this folder. */
  default PrepageException failure(String action, Exception cause) {
    String reason =
        cause instanceof NoSuchFileException
            ? "it is gone, or not shared with this worker"
            : cause instanceof IOException failure ? IoFailures.reason(failure) : cause.toString();
    return PrepageException.failed(
        "cannot %s the temp folder %s: %s. A build needs room there for a copy of the bucket;"
                .formatted(action, location(), reason)
            + " --temp-location names another place",
        cause);
  }
}
