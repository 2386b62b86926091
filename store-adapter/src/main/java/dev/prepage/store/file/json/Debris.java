package dev.prepage.store.file.json;

/**
 * Tells the remains of a broken record from the next record. A raw line break in a text leaves
 * lines behind that may be JSON by chance, such as {@code 2021}, or the record's own inner objects.
 */
final class Debris {
  static final String CAUSE = "this belongs to the broken entry above";

  private static final byte NONE = 0;

  private byte brokenOpener = NONE;
  private long brokenIndent;
  private boolean begun;

  /** Notes a broken record that was not itself debris. */
  void follows(byte first, long indent) {
    brokenOpener = first == '{' || first == '[' ? first : NONE;
    brokenIndent = indent;
  }

  /** Whether the next record, which starts so, is debris. The first that is not ends the debris. */
  boolean continuesWith(byte first, long indent) {
    boolean opens = first == '{' || first == brokenOpener;
    begun = brokenOpener != NONE && (!opens || (begun && indent > brokenIndent));
    if (!begun) {
      brokenOpener = NONE;
    }
    return begun;
  }
}
