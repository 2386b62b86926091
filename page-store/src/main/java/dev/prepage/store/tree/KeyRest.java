package dev.prepage.store.tree;

/** Works out the part of a row's key that is not stored, because the value implies it. */
@FunctionalInterface
public interface KeyRest {
  /** For rows that store their whole keys. */
  KeyRest NONE = row -> new byte[0];

  byte[] of(Row row);
}
