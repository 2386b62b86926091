package dev.prepage.store.file;

/** What {@code --format} names. */
public enum FileFormat {
  JSON,
  CSV,
  TSV
}
