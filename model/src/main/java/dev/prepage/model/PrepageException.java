package dev.prepage.model;

import org.jspecify.annotations.Nullable;

/** A failure that a user can act on. Its message names the place and the cause, and no password. */
public class PrepageException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** What went wrong. The command line has an exit code for each. */
  public enum Kind {
    /** A source, Redis or the temp location failed. */
    FAILED,
    /** The options are wrong. */
    USAGE,
    /** A check refused the entries or the build. */
    REFUSED,
    /** Another build of the listing is running. */
    BUSY,
    /** There is no such listing, group, page or key. */
    NOT_FOUND
  }

  private final Kind kind;

  public PrepageException(Kind kind, String message, @Nullable Throwable cause) {
    super(message, cause);
    this.kind = kind;
  }

  public static PrepageException failed(String message) {
    return new PrepageException(Kind.FAILED, message, null);
  }

  public static PrepageException failed(String message, Throwable cause) {
    return new PrepageException(Kind.FAILED, message, cause);
  }

  public static PrepageException usage(String message) {
    return new PrepageException(Kind.USAGE, message, null);
  }

  public static PrepageException refused(String message) {
    return new PrepageException(Kind.REFUSED, message, null);
  }

  public static PrepageException busy(String message) {
    return new PrepageException(Kind.BUSY, message, null);
  }

  public static PrepageException notFound(String message) {
    return new PrepageException(Kind.NOT_FOUND, message, null);
  }

  public Kind kind() {
    return kind;
  }

  @Override
  public String getMessage() {
    return String.valueOf(super.getMessage());
  }
}
