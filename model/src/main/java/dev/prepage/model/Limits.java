package dev.prepage.model;

/** The sizes past which input is refused. Each is far above real use. */
public final class Limits {
  public static final int ENTRY_BYTES = 16 << 20;

  /** Why an entry past {@link #ENTRY_BYTES} is unreadable. */
  public static final String ENTRY_TOO_LARGE =
      "the entry is larger than the limit of " + (ENTRY_BYTES >> 20) + " MiB";

  public static final int PAGE_BYTES = 64 << 20;
  public static final int PAGE_ENTRIES = 100_000;

  /** Leaves room for the page around an entry within the 1,000 levels that parsers allow. */
  public static final int ENTRY_DEPTH = 500;

  /** Applies to each of a key, a group and a sort value, with all their parts. */
  public static final int KEY_BYTES = 4 << 10;

  public static final int SORT_FIELDS = 16;

  public static final int GROUPS_PER_ENTRY = 1_000;

  public static final int TIMEOUT_HOURS = 24;

  private Limits() {}
}
