package dev.prepage.model.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A node in the tree of fields that a {@link JsonScanner} looks for, and where it was last found.
 */
public final class WantedField {
  private static final int ABSENT = -1;

  private final byte[] name;
  private final int index;
  private WantedField[] children = {};

  // Counted from the start of the value without its whitespace.
  int nameStart;
  int start = ABSENT;
  int end;
  boolean plainString;

  WantedField(String step) {
    name = step.getBytes(UTF_8);
    index = indexOf(step);
  }

  private static int indexOf(String step) {
    boolean plain =
        !step.isEmpty() && step.length() < 10 && (step.length() == 1 || step.charAt(0) != '0');
    for (int at = 0; plain && at < step.length(); at++) {
      plain = step.charAt(at) >= '0' && step.charAt(at) <= '9';
    }
    return plain ? Integer.parseInt(step) : ABSENT;
  }

  /** Whether the value last scanned has this field, if only as null. */
  public boolean present() {
    return start != ABSENT;
  }

  /** Whether a field that is present is a string without escapes. */
  public boolean isPlainString() {
    return plainString;
  }

  WantedField add(String step) {
    byte[] utf8 = step.getBytes(UTF_8);
    WantedField child = member(utf8, 0, utf8.length);
    if (child == null) {
      child = new WantedField(step);
      children = Arrays.copyOf(children, children.length + 1);
      children[children.length - 1] = child;
    }
    return child;
  }

  boolean hasChildren() {
    return children.length > 0;
  }

  @Nullable WantedField member(byte[] text, int from, int to) {
    for (WantedField child : children) {
      if (child.name.length == to - from && child.isNamed(text, from)) {
        return child;
      }
    }
    return null;
  }

  // Names are short, and most differ in their first byte: a loop beats Arrays.equals here.
  private boolean isNamed(byte[] text, int from) {
    for (int i = 0; i < name.length; i++) {
      if (name[i] != text[from + i]) {
        return false;
      }
    }
    return true;
  }

  @Nullable WantedField element(int position) {
    for (WantedField child : children) {
      if (child.index == position) {
        return child;
      }
    }
    return null;
  }

  void forgetChildren() {
    for (WantedField child : children) {
      if (child.present()) {
        child.start = ABSENT;
        child.forgetChildren();
      }
    }
  }
}
