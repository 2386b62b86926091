package dev.prepage.store.source;

import java.io.Serializable;

/**
 * Something that a read meets besides entries, and that the summary counts. A source may define its
 * own.
 *
 * @param name its member in the JSON summary
 * @param phrase follows the count in the summary
 */
public record SourceEvent(String name, String phrase) implements Serializable {
  /** A key holds only a deletion mark. */
  public static final SourceEvent DELETED = new SourceEvent("deleted", "deleted keys passed over");

  /** A key was listed, by the store or by {@code --keys}, and was not there to be read. */
  public static final SourceEvent VANISHED =
      new SourceEvent("vanished", "keys vanished during the read");
}
