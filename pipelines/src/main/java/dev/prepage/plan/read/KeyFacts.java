package dev.prepage.plan.read;

import dev.prepage.runs.HashedFile;
import java.io.Serializable;
import java.util.List;

/**
 * For the index of a live listing: a note of the facts of every key's entry, listed or not.
 *
 * @param digest does not depend on how the notes are spread over the files
 */
public record KeyFacts(List<HashedFile> files, long digest) implements Serializable {
  public static final KeyFacts NONE = new KeyFacts(List.of(), 0);

  public static KeyFacts sum(List<KeyFacts> parts) {
    return new KeyFacts(
        parts.stream().flatMap(part -> part.files.stream()).toList(),
        parts.stream().mapToLong(KeyFacts::digest).sum());
  }
}
