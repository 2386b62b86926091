package dev.prepage.model;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.util.Objects;

/** Words an {@link IOException}, whose own message is often no more than a path. */
public final class IoFailures {
  private IoFailures() {}

  /**
   * A failure such as "cannot read posts.json: permission denied".
   *
   * @param action a verb and its object
   */
  public static PrepageException cannot(String action, IOException cause) {
    return PrepageException.failed("cannot " + action + ": " + reason(cause), cause);
  }

  /** The cause alone, without the file's name. */
  public static String reason(IOException cause) {
    if (cause instanceof NoSuchFileException) {
      return "no such file or folder";
    }
    if (cause instanceof AccessDeniedException) {
      return "permission denied";
    }
    if (cause instanceof FileAlreadyExistsException) {
      return "a file of that name exists";
    }
    if (cause instanceof NotDirectoryException) {
      return "it is not a folder";
    }
    if (cause instanceof DirectoryNotEmptyException) {
      return "the folder is not empty";
    }
    if (cause instanceof CharacterCodingException) {
      return "it is not UTF-8; save it as UTF-8 text";
    }
    String reason =
        cause instanceof FileSystemException onFile ? onFile.getReason() : cause.getMessage();
    return Objects.requireNonNullElse(reason, cause.getClass().getSimpleName());
  }
}
