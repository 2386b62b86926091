package dev.prepage.store.file.find;

import dev.prepage.model.IoFailures;
import dev.prepage.model.PrepageException;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.StreamSupport;

/**
 * Questions to the file system that fail where it cannot answer. {@link Files#exists} and its like
 * say no instead, which would lose a part of the input.
 */
final class Folders {
  static final Comparator<Path> NATURAL_ORDER =
      Comparator.comparing(Path::toString, NaturalOrder::compare)
          .thenComparing(Comparator.naturalOrder());

  private Folders() {}

  /** A link exists even if it leads nowhere. */
  static boolean exists(Path path) {
    try {
      Files.readAttributes(path, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
      return true;
    } catch (NoSuchFileException e) {
      return false;
    } catch (IOException e) {
      throw IoFailures.cannot("read " + path, e);
    }
  }

  static boolean isFolder(Path path) {
    return attributes(path).isDirectory();
  }

  /** Follows links. */
  static BasicFileAttributes attributes(Path path) {
    try {
      return Files.readAttributes(path, BasicFileAttributes.class);
    } catch (IOException e) {
      throw e instanceof NoSuchFileException && Files.isSymbolicLink(path)
          ? PrepageException.failed("cannot read " + path + ": it is a link to nothing", e)
          : IoFailures.cannot("read " + path, e);
    }
  }

  /** Equal for all names of one file or folder. */
  static Object identity(Path path) {
    return identity(path, attributes(path));
  }

  static Object identity(Path path, BasicFileAttributes attributes) {
    try {
      return attributes.fileKey() == null ? path.toRealPath() : attributes.fileKey();
    } catch (IOException e) {
      throw IoFailures.cannot("read " + path, e);
    }
  }

  static List<Path> children(Path folder) {
    try (DirectoryStream<Path> children = Files.newDirectoryStream(folder)) {
      return StreamSupport.stream(children.spliterator(), false).sorted(NATURAL_ORDER).toList();
    } catch (IOException e) {
      throw IoFailures.cannot("read " + folder, e);
    } catch (DirectoryIteratorException e) {
      throw IoFailures.cannot("read " + folder, Objects.requireNonNull(e.getCause()));
    }
  }
}
