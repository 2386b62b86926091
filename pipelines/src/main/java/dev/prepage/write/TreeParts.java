package dev.prepage.write;

import dev.prepage.temp.TempFile;
import java.io.Serializable;
import java.util.List;

/**
 * What tasks have made of a tree that is not yet joined.
 *
 * @param files in the order of their rows
 * @param writtenBytes of the nodes that the tasks stored
 */
record TreeParts(List<TempFile> files, long writtenBytes) implements Serializable {
  static final TreeParts NONE = new TreeParts(List.of(), 0);

  static TreeParts sum(List<TreeParts> all) {
    return new TreeParts(
        all.stream().flatMap(parts -> parts.files.stream()).toList(),
        all.stream().mapToLong(TreeParts::writtenBytes).sum());
  }
}
