package dev.prepage.model.entry;

/** An entry cannot be read. The message is the cause; the caller knows the place. */
public final class BadEntryException extends Exception {
  private static final long serialVersionUID = 1;

  // Without a stack trace, since a bucket may hold millions of them.
  public BadEntryException(String cause) {
    super(cause, null, false, false);
  }

  @Override
  public String getMessage() {
    return String.valueOf(super.getMessage());
  }
}
