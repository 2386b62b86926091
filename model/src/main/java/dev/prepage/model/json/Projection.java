package dev.prepage.model.json;

import dev.prepage.model.Bytes;
import java.util.ArrayList;
import java.util.List;

/** Copies some fields of a scanned value, with their order, nesting and spelling. */
public final class Projection {
  private final JsonScanner scanner;
  private final Selection root;

  private static final class Selection {
    final WantedField field;
    final List<Selection> children = new ArrayList<>();
    boolean whole;

    Selection(WantedField field) {
      this.field = field;
    }

    Selection child(String step) {
      WantedField wanted = field.add(step);
      for (Selection child : children) {
        if (child.field == wanted) {
          return child;
        }
      }
      children.add(new Selection(wanted));
      return children.get(children.size() - 1);
    }
  }

  public Projection(JsonScanner scanner, List<FieldPath> paths) {
    this.scanner = scanner;
    root = new Selection(scanner.root());
    for (FieldPath path : paths) {
      Selection node = root;
      for (String step : path.steps()) {
        node = node.child(step);
      }
      node.whole = true;
    }
  }

  /** Appends the selected fields of the value last scanned, or {@code {}} if it has none. */
  public void appendTo(Bytes to) {
    if (!appendChildren(to, root, scanner.start())) {
      to.appendByte('{').appendByte('}');
    }
  }

  /** Appends nothing, and returns false, if no selected field is inside. */
  private boolean appendChildren(Bytes to, Selection parent, int open) {
    sortByPlace(parent.children);
    int opener = scanner.json()[open];
    boolean any = false;
    for (int i = 0; i < parent.children.size(); i++) {
      Selection child = parent.children.get(i);
      if (child.field.present()) {
        int before = to.length();
        if (appendMember(to.appendByte(any ? ',' : opener), child)) {
          any = true;
        } else {
          to.truncate(before);
        }
      }
    }
    if (any) {
      to.appendByte(opener == '{' ? '}' : ']');
    }
    return any;
  }

  private boolean appendMember(Bytes to, Selection node) {
    WantedField field = node.field;
    int copyEnd = node.whole ? field.end : field.start;
    to.append(scanner.json(), scanner.start() + field.nameStart, copyEnd - field.nameStart);
    return node.whole || appendChildren(to, node, scanner.start(field));
  }

  // An insertion sort, as entries mostly have their fields in the same order as the one before.
  private static void sortByPlace(List<Selection> nodes) {
    for (int i = 1; i < nodes.size(); i++) {
      for (int j = i; j > 0 && nodes.get(j).field.start < nodes.get(j - 1).field.start; j--) {
        nodes.set(j, nodes.set(j - 1, nodes.get(j)));
      }
    }
  }
}
