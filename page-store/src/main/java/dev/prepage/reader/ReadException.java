package dev.prepage.reader;

import dev.prepage.model.PrepageException;

/** Redis answered, but what was asked for is not there. {@link #reason} tells the cases apart. */
public final class ReadException extends PrepageException {
  private static final long serialVersionUID = 1;

  /** Why a read has no result. */
  public enum Reason {
    /** The listing has no current generation: it was never built, or was dropped. */
    NEVER_PUBLISHED(Kind.NOT_FOUND),
    /** No entry of the current generation is in the group. */
    NO_SUCH_GROUP(Kind.NOT_FOUND),
    /** No listed entry has the key; only from {@link Locations#checkAllFound}. */
    NO_SUCH_KEY(Kind.NOT_FOUND),
    /** The page or offset lies beyond the last entry. */
    PAST_THE_END(Kind.NOT_FOUND),
    /** A stream outlived its generation. Other reads move to the current one by themselves. */
    GENERATION_RETIRED(Kind.FAILED),
    /** Redis evicted or lost a key of the current generation. The next build replaces it. */
    PAGE_LOST(Kind.FAILED),
    /** The cursor is damaged, or belongs to another listing, group or order. */
    BAD_CURSOR(Kind.USAGE);

    private final Kind kind;

    Reason(Kind kind) {
      this.kind = kind;
    }
  }

  private final Reason reason;

  ReadException(Reason reason, String message) {
    super(reason.kind, message, null);
    this.reason = reason;
  }

  public Reason reason() {
    return reason;
  }
}
