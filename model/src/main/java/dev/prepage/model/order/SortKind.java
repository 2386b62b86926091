package dev.prepage.model.order;

/** How sort values compare. */
public enum SortKind {
  TIME,
  NUMBER,
  /** As UTF-8 bytes. */
  TEXT,
  /** By a composite key, part by part. Users ask for it with {@code --sort @key}. */
  KEY,
  /** As text without regard to case and accents, with runs of digits by their value. */
  NATURAL,
  /** False is less than true. In descending order it ties with an absent value. */
  BOOLEAN;

  /** Whether values of this kind are taken as the text that they are. */
  public boolean isTextual() {
    return this == TEXT || this == NATURAL || this == KEY;
  }
}
