package dev.prepage.store.file.json;

import dev.prepage.model.json.FieldPath;
import dev.prepage.store.file.content.Content;
import dev.prepage.store.file.content.FilePart;
import dev.prepage.store.file.content.ForeignFormats;
import dev.prepage.store.file.content.Format;
import dev.prepage.store.file.content.ListedFile;
import dev.prepage.store.file.content.RecordReader;
import dev.prepage.store.file.content.Window;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/**
 * JSON documents that hold their entries at a path.
 *
 * @param path has no steps for the document itself
 * @param keyed whether the entries are an object's members, and not an array's elements
 */
public record WrappedFormat(FieldPath path, boolean keyed) implements Format {
  /** Reads what {@code --entries} takes. */
  public static FieldPath parsePath(String text) {
    if (text.equals(".")) {
      return new FieldPath(List.of());
    }
    // People who know jq write .items or .items[].
    return FieldPath.parse(text.replaceFirst("^\\.(.+?)(\\[])?$", "$1"));
  }

  /** Whether the first entry of a file is a member; empty if the file has no entry. */
  public static Optional<Boolean> startsKeyed(ListedFile file, FieldPath path) {
    FilePart part = FilePart.whole(file);
    try (Content content = Content.open(part)) {
      var window = new Window();
      window.reset(content, 0);
      window.fill(0);
      ForeignFormats.refuse(part, window);
      return new Unwrapper(new JsonWalk(file, window), path, false).startsKeyed();
    } catch (IOException e) {
      throw file.cannotRead(e);
    }
  }

  @Override
  public RecordReader open(FilePart part, Window window) {
    return new Unwrapper(new JsonWalk(part.file(), window), path, keyed);
  }
}
