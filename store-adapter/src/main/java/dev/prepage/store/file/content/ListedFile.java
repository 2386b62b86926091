package dev.prepage.store.file.content;

import dev.prepage.model.IoFailures;
import dev.prepage.model.PrepageException;
import dev.prepage.store.source.BucketMovedException;
import java.io.IOException;
import java.io.Serializable;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.util.Objects;

/**
 * A file as it was when it was listed.
 *
 * @param name what messages call it
 * @param location unlike a string, keeps the bytes of a name in any locale
 * @param identity the device and inode, as the launcher sees them
 */
public record ListedFile(String name, URI location, long size, Instant modified, String identity)
    implements Serializable {
  public static ListedFile of(String name, Path path, BasicFileAttributes attributes) {
    return new ListedFile(
        name,
        path.toUri(),
        attributes.size(),
        attributes.lastModifiedTime().toInstant(),
        Objects.toString(attributes.fileKey(), ""));
  }

  /** Blames a change of the file if there was one, as reading again may then succeed. */
  public PrepageException cannotRead(IOException cause) {
    checkUnchanged();
    return IoFailures.cannot("read " + name, cause);
  }

  Path path() {
    return Path.of(location);
  }

  /** What any machine can check: workers may see another device number than the launcher. */
  public void checkUnchanged() {
    unchangedAttributes();
  }

  /** Also notices another file of the same size and time, as a copy that keeps times leaves. */
  public void checkNotReplaced() {
    if (!Objects.toString(unchangedAttributes().fileKey(), "").equals(identity)) {
      throw moved("was replaced");
    }
  }

  private BasicFileAttributes unchangedAttributes() {
    try {
      var now = Files.readAttributes(path(), BasicFileAttributes.class);
      if (now.size() != size || !now.lastModifiedTime().toInstant().equals(modified)) {
        throw moved("changed");
      }
      return now;
    } catch (NoSuchFileException e) {
      throw moved("disappeared");
    } catch (IOException e) {
      throw IoFailures.cannot("read " + name, e);
    }
  }

  private BucketMovedException moved(String how) {
    return new BucketMovedException(
        name + " " + how + " while it was being read; build again once it is completely written");
  }
}
